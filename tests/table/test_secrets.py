"""Two Airships games that differ only in a rival's secrets give everyone else the same bytes."""

import json
import re
from contextlib import ExitStack, contextmanager

import pytest

from tests.serving import PATIENCE, body_of, code_of, next_message

pytestmark = pytest.mark.slow

TERMS = {"options": {"players": 3, "range": 4}}
READINGS = ("", "/frames", "/history", "/picture.svg", "/record", "/review", "/review/frames")
ITEM_TURNS = {
    "cannon": ["item", "d6 1"],
    "plating": ["item", "d6 2"],
    "crew": ["item", "d6 3", "crew dfn"],
    "shop": ["item", "d6 5"],
    "storm": ["item", "d6 6", "lose atk"],
}
"""Seat 1's turns once it holds a Cannon. They differ in cargo, marks, and number of moves."""
OPENING = ["item", "d6 1", "pass", "pass"]


class Watch:
    """A match, as seat 2, seat 3 and a spectator see it."""

    def __init__(self, table, stack, **terms):
        self.table = table
        self.seats = table.match("airships", ["human"] * 3, **TERMS, **terms)
        self.rivals = [*self.seats[1:], self.seats[0].spectator]
        _, *self.sockets = (stack.enter_context(viewer.socket()) for viewer in self.everyone)
        for socket in self.sockets:
            next_message(socket, is_full_house)

    @property
    def everyone(self):
        return [self.seats[0], *self.rivals]

    def pushed(self):
        """All that the sockets have been sent since this was last asked."""
        messages = []
        for socket in self.sockets:
            socket.send(json.dumps({"type": "ping"}))
            messages += iter(lambda socket=socket: socket.recv(PATIENCE), '{"type":"pong"}')
        return [self.plain(message) for message in messages]

    def asked(self):
        """The answers to all that the rivals can ask without changing the play."""
        answers = []
        for viewer in self.rivals:
            version, wanted = viewer.state()["version"], {"id": viewer.match, "token": viewer.token}
            answers += [viewer.get(route) for route in READINGS]
            answers += [
                viewer.post("/moves", version=version - back, move=move)
                for back in (0, 1)
                for move in (*(f"d6 {face}" for face in range(1, 7)), "crew dfn", "lose atk")
            ]
            answers += [viewer.post("/trophy"), viewer.post("/rematch")]
            answers.append(self.table.http.post("/api/summaries", json={"matches": [wanted]}))
            copy = {"source": {"match": viewer.match}, "seats": ["human"] * 3}
            answers.append(self.table.http.post("/api/matches", json=copy))
        return [(answer.status_code, self.plain(answer.text)) for answer in answers]

    def plain(self, text):
        """Without the match's id and times of day."""
        return re.sub(r'"(created|updated)":\d+', r'"\1":0', text.replace(self.seats[0].match, ""))


def is_full_house(message):
    state = message["state"]
    return state["spectators"] == 1 and all(seat["present"] for seat in state["seats"])


@contextmanager
def watching(table, **terms):
    with ExitStack() as stack:
        yield Watch(table, stack, **terms)


def transcript(table, turn, dice):
    """What the rivals learn as seat 1 takes an item turn, and as seat 2 then has help and moves."""
    rolls = [move for move in turn if move.startswith("d6")]
    scripted = {"rolls": rolls} if dice == "server" else {}
    *secret, last = [move for move in turn if move not in scripted.get("rolls", ())]
    with watching(table, moves=OPENING, dice=dice, **scripted) as watch:
        first, second, _ = watch.seats
        watch.pushed()
        before = watch.asked()
        for move in secret:
            first.play(move)
            assert watch.pushed() == []
            assert watch.asked() == before
        first.play(last)
        learnt = [watch.pushed(), watch.asked()]
        for route in ("/hint", "/coach"):
            learnt += [body_of(second.post(route)), watch.pushed()]
        learnt += [watch.plain(second.send("attack 3").text), watch.pushed()]
        return learnt, first.state()["view"]


@pytest.mark.parametrize("dice", ["server", "real"])
def test_rivals_and_spectators_get_the_same_bytes_whatever_the_secret(table, dice):
    (usual, view), *others = (transcript(table, turn, dice) for turn in ITEM_TURNS.values())
    told = [json.loads(message)["frames"] for message in usual[0]]
    assert [[event["kind"] for event in frame["events"]] for (frame,) in told] == [["item"]] * 3
    for learnt, own_view in others:
        assert learnt == usual
        assert own_view != view


def test_the_moves_that_a_match_was_set_up_with_are_counted_as_each_viewer_saw_them(table):
    answers = []
    for turn in (ITEM_TURNS["cannon"], ITEM_TURNS["crew"]):
        with watching(table, moves=OPENING + turn) as watch:
            answers.append(watch.asked())
    assert answers[0] == answers[1]


def test_a_secret_choice_is_taken_back_unseen(table):
    shopping = ["item", "d6 5", "pass", "pass", "item", "d6 3"]
    with watching(table, moves=shopping) as watch:
        watch.pushed()
        before = watch.asked()
        watch.seats[0].play("crew atk")
        body_of(watch.seats[0].undo())
        assert (watch.pushed(), watch.asked()) == ([], before)


def test_the_record_opens_when_the_game_is_over(table):
    first, second = table.match("airships", ["human"] * 2, options={"players": 2}, rolls=["d6 2"])
    first.play("item")
    for viewer in (first, second, first.spectator):
        assert code_of(viewer.get("/record")) == (403, "secret")
    body_of(second.post("/resign"))
    assert "item; d6 2" in second.spectator.get("/record").text
