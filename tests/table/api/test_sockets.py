"""Following a match: the socket, frames and history."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

import wartable
from tests.serving import PATIENCE, Viewer, body_of, next_message
from wartable.engine import Stream


def at_version(version):
    return lambda message: message["state"]["version"] == version


def numbers(message):
    return [frame["frame"] for frame in message["frames"]]


def refusal_on(socket):
    """The refusal's code, and that of the close."""
    refusal = next_message(socket, lambda message: message["type"] == "refusal")
    with pytest.raises(ConnectionClosed) as closed:
        socket.recv(PATIENCE)
    return refusal["code"], closed.value.rcvd.code


def test_a_socket_brings_each_move_as_a_frame_with_its_state(pair):
    red, yellow = pair
    with yellow.socket() as socket:
        assert next_message(socket)["frames"] == []
        red.play("drop 4")
        message = next_message(socket, at_version(1))
        assert message["state"] == yellow.state()
    (frame,) = message["frames"]
    assert frame["board"] == message["state"]["view"]["board"]
    assert [event["text"] for event in frame["events"]] == ["Red plays drop 4."]


def test_a_socket_picks_up_where_it_left_off_unless_there_was_an_undo(table):
    (player,) = table.match("icbm", ["human"])
    player.play("city a", "city b", "city c")
    with player.socket({"frames": 1, "rewinds": 0}) as socket:
        assert numbers(next_message(socket)) == [2, 3]
        player.undo()
        message = next_message(socket, at_version(4))
        assert (message["frames"], message["state"]["view"]["rewinds"]) == ([], 1)
        player.play("city d")
        (frame,) = next_message(socket, at_version(5))["frames"]
        assert (frame["frame"], frame["board"]["cities"]) == (3, ["a", "b", "d"])
    with player.socket({"frames": 1, "rewinds": 0}) as socket:
        assert next_message(socket)["frames"] == []


def test_spectators_are_counted_and_pings_answered(pair):
    red, _ = pair
    with red.socket() as socket:
        with red.spectator.socket():
            next_message(socket, lambda message: message["state"]["spectators"] == 1)
        next_message(socket, lambda message: message["state"]["spectators"] == 0)
        socket.send(json.dumps({"type": "ping"}))
        assert next_message(socket, lambda message: "state" not in message) == {"type": "pong"}


def test_a_socket_is_told_why_it_is_refused(table, pair):
    red, _ = pair
    with Viewer(table, red.match, "guess").socket() as socket:
        assert refusal_on(socket) == ("bad_token", 4401)
    with Viewer(table, "nowhere").socket() as socket:
        assert refusal_on(socket) == ("not_found", 4404)
    with red.socket({"frames": "all"}) as socket:
        assert refusal_on(socket) == ("bad_input", 4400)


def test_the_socket_of_a_seat_that_has_moved_is_closed(table, pair):
    red, _ = pair
    with red.socket() as socket:
        next_message(socket)
        table.claim(red.match, body_of(red.post("/invites"))["invite"])
        assert refusal_on(socket) == ("bad_token", 4401)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["icbm", "airships", "nanobots"])
def test_frames_and_history_agree_with_the_engine_all_through_a_long_game(table, name):
    options = {"icbm": {"waves": 12, "must_survive": 1, "columns": 12, "cities": 12}}.get(name, {})
    game, stream = wartable.new_game(name, **options), Stream(2)
    while len(game.played) < 330 or game.to_move == "chance":
        game.play(game.legal_moves()[stream.below(len(game.legal_moves()))])
    seat, *_ = table.match(name, ["human"] * game.variant.seats, options=options, moves=game.moves)
    told = [index for index in range(len(game.played)) if game.told(index, 1)]
    pages = [body_of(seat.get("/frames", first=first, count=200)) for first in (0, 200)]
    frames = [frame for page in pages for frame in page["frames"]]
    assert [frame["frame"] for frame in frames] == list(range(pages[0]["total"] + 1))
    frames = [frame for frame in frames if frame["events"]]
    for frame, index in zip(frames, told, strict=True):
        assert frame["events"] == as_json([event.to_json() for event in game.told(index, 1)])
    for frame, index in list(zip(frames, told, strict=True))[::20]:
        assert frame["board"] == as_json(game.after(index + 1).view(1).board)
    events = [event | {"frame": frame["frame"]} for frame in frames for event in frame["events"]]
    history = body_of(seat.get("/history", before=150, count=100))["history"]
    assert history == [event for event in events if 50 <= event["frame"] < 150]
    view = seat.state()["view"]
    assert view["history"] == [event for event in events if event["frame"] > view["frames"] - 30]
    with seat.socket({"frames": 0}) as socket:
        assert numbers(next_message(socket)) == list(range(1, view["frames"] + 1))[-200:]


def as_json(value):
    return json.loads(json.dumps(value))
