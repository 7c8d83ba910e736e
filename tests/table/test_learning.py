"""Records, review, hints, coaching and things to print."""

import io
import zipfile

import pytest
from pypdf import PdfReader

import wartable
from tests.helpers import played
from tests.serving import Table, Viewer, body_of, code_of, until
from tools.trials.players import bot_game
from wartable.engine import Stream
from wartable.engine.files.records import parse_record, split_moves
from wartable.table.storage.finished import finished_records

pytestmark = pytest.mark.slow

BLUNDER = "drop 1; drop 2; drop 1; drop 2; drop 1; drop 7; drop 1"
"""Yellow fails to block with its third disc."""
TINY_ICBM = {"columns": 3, "rows": 4, "cities": 1, "must_survive": 1, "waves": 1, "warheads": 3}


def opened(table, record):
    return Viewer(table, body_of(table.http.post("/api/records", content=record))["id"])


def reviewed(viewer):
    return until(lambda: (review := body_of(viewer.get("/review")))["done"] and review)


def test_a_record_holds_the_moves_that_stand_with_players_and_result(table):
    (player,) = table.match("icbm", ["human"], preset="easy", options={"waves": 2})
    body_of(player.post("/name", name='A "B"\\'))
    player.play("city a", "city b")
    player.undo()
    player.play("city c")
    player.post("/resign")
    record = parse_record(player.get("/record").text)
    assert (record.variant.label, record.moves) == ("easy, waves=2", ("city a", "city c"))
    assert (record.notes["players"], record.notes["ending"]) == (['A "B"\\'], "resigned")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_opens_as_it_was_saved_and_can_be_stepped_through(table, encoding):
    text = str(played("connect_four", BLUNDER).record(players=["Zoë", "easy"]))
    viewer = opened(table, text.replace("\n", "\r\n").encode(encoding))
    state = viewer.state()
    assert (state["opened"], state["winners"], state["seats"][0]["name"]) == (True, [1], "Zoë")
    page = body_of(viewer.get("/review/frames"))
    assert [frame["move"] for frame in page["frames"]] == [None, *BLUNDER.split("; ")]
    assert [frame["by"] for frame in page["frames"][:3]] == [None, 1, 2]
    assert (page["total"], page["frames"][-1]["board"]) == (7, state["view"]["board"])


def test_a_bad_record_is_refused_with_its_line(table):
    refused = table.http.post("/api/records", content='game = "icbm"\nmoves = "city a; fire"')
    assert code_of(refused) == (400, "illegal_move")
    assert "line 2" in refused.json()["detail"]
    assert code_of(table.http.post("/api/records", content=b"\x89PNG\0")) == (400, "bad_record")


def test_play_goes_on_from_any_position_of_a_match_or_a_record(table):
    game = played("connect_four", BLUNDER)
    source = {"match": opened(table, str(game.record())).match, "moves": 5}
    for start in ({"source": source}, {"record": str(game.after(5).record())}):
        red, yellow = table.match(None, ["human", "human"], **start)
        assert yellow.state()["start"] == 5
        yellow.play("drop 1")
        assert not red.play("drop 1")["over"]
    beyond = {"source": source | {"moves": 8}, "seats": ["human", "human"]}
    assert "has 7 moves" in table.http.post("/api/matches", json=beyond).json()["detail"]


def test_the_review_of_a_game_with_secrets_shows_each_seats_side(table):
    game = played("airships", "item; d6 1; item; d6 2", players=2)
    viewer = opened(table, str(game.record()))
    for seat in (1, 2):
        last = body_of(viewer.get("/review/frames", seat=seat))["frames"][-1]
        assert last["board"] == game.view(seat).board
    assert viewer.get("/review/frames", seat=3).status_code == 400


def test_the_review_waits_for_the_end(pair):
    assert code_of(pair[0].get("/review")) == (409, "not_now")


def test_the_review_finds_the_blunder_and_the_better_move(table):
    review = reviewed(opened(table, str(played("connect_four", BLUNDER).record())))
    assert (len(review["chances"]), review["chances"][-1]) == (8, [1, 0])
    worst = review["mistakes"][0]
    assert (worst["seat"], worst["at"]) == (2, 5)
    assert (worst["played"], worst["better"]) == (["drop 7"], ["drop 1"])
    assert [seat["luck"] for seat in review["seats"]] == [0, 0]


def test_the_review_tells_luck_from_skill(table):
    """A defender who never aims, and is spared by the dice."""

    def idle_game(seed):
        game, dice = played("icbm", "city b", **TINY_ICBM), Stream(seed)
        while not game.over:
            game.play("fire")
            game.roll(dice)
        return game

    game = next(game for game in map(idle_game, range(100)) if game.winners)
    review = reviewed(opened(table, str(game.record())))
    (seat,) = review["seats"]
    assert seat["skill"] < -0.1 < 0.1 < seat["luck"]
    assert seat["start"] + seat["skill"] + seat["luck"] == pytest.approx(1, abs=0.001)
    assert any(move.startswith("aim") for move in review["mistakes"][0]["better"])


def test_a_long_game_is_estimated_wherever_the_mover_changes(table):
    game = wartable.new_game("airships", players=2, quiet_turns=1000)
    while len(game.played) < 420:
        game.play(game.legal_moves()[0])
        game.play("pass")
    viewer = opened(table, str(game.record()))
    chances = until(lambda: body_of(viewer.get("/review"))["chances"])
    assert len(chances) == 421
    assert chances[0:-1:2] == chances[1::2]


def test_a_hint_is_the_experts_move_and_is_marked_on_the_match(table):
    red, yellow = table.match("connect_four", ["human"] * 2, moves=BLUNDER.split("; ")[:5])
    assert code_of(red.post("/hint")) == (409, "not_your_move")
    assert body_of(yellow.post("/hint")) == {"version": 5, "moves": ["drop 1"]}
    assert 0 <= body_of(red.post("/coach"))["chance"] <= 1
    marks = [(seat["hints"], seat["coached"]) for seat in red.spectator.state()["seats"]]
    assert marks == [(0, True), (1, False)]
    notes = parse_record(red.get("/record").text).notes
    assert (notes["hints"], notes["coached"]) == ([0, 1], [True, False])


def test_the_coach_follows_each_marker(table):
    (player,) = table.match("icbm", ["human"], options=TINY_ICBM, moves="city b")
    before = body_of(player.post("/coach"))
    player.play(*["aim a4"] * 4)
    after = body_of(player.post("/coach"))
    assert (after["version"], after["chance"] < before["chance"]) == (5, True)


@pytest.mark.parametrize("name", ["airships", "nanobots"])
def test_the_coach_and_the_expert_have_advice_in_the_middle_of_a_game(table, name):
    moves = bot_game(name, "easy", 1).moves
    game = played(name, ";".join(moves[: len(moves) // 2]))
    game.roll(Stream(1))
    seat = table.match(name, ["human"] * game.variant.seats, moves=game.moves)[game.to_move - 1]
    assert body_of(seat.post("/coach"))["text"]
    seat.play(*body_of(seat.post("/hint"))["moves"])


def test_a_puzzle_is_won_at_the_table_by_its_solution(table):
    puzzle = body_of(table.http.get("/api/games/nanobots/puzzles"))["puzzle"][-1]
    terms = {key: puzzle[key] for key in ("preset", "options", "moves") if key in puzzle}
    seats = table.match("nanobots", ["human"] * 2, practice=True, **terms)
    solver = seats[seats[0].state()["to_move"] - 1]
    assert solver.play(*split_moves(puzzle["solution"]))["winners"] == [solver.seat]


def test_a_match_may_forbid_help(table):
    (player,) = table.match("icbm", ["human"], hints=False)
    assert code_of(player.post("/hint")) == code_of(player.post("/coach")) == (403, "forbidden")


def test_every_game_serves_what_it_offers(table):
    games = body_of(table.http.get("/api/games"))["games"]
    for game in (game for game in games if game["on_home_page"]):
        path = f"/api/games/{game['name']}"
        assert "<h1>" in body_of(table.http.get(f"{path}/rules"))["html"]
        assert table.http.get(f"{path}/picture.svg").text.startswith("<svg")
        assert body_of(table.http.get(f"{path}/layout"))["spaces"]
        for offer in ("tutorial", "puzzles"):
            assert table.http.get(f"{path}/{offer}").is_success == (offer in game["offers"])


def test_a_kit_is_a_zip_of_sheets(table):
    answer = table.http.post("/api/games/icbm/kit", json={"options": TINY_ICBM, "paper": "letter"})
    assert answer.headers["content-disposition"] == 'attachment; filename="icbm-kit.zip"'
    with zipfile.ZipFile(io.BytesIO(answer.content)) as kit:
        assert any(name.endswith(".pdf") for name in kit.namelist())
    refused = table.http.post("/api/games/icbm/kit", json={"paper": "papyrus"})
    assert "papyrus" in refused.json()["detail"]
    assert code_of(table.http.post("/api/games/connect_four/kit")) == (404, "not_found")


def test_the_trophy_is_the_winners_and_bears_their_name(table):
    winner, loser = table.match("airships", ["human"] * 2, options={"players": 2})
    winner.post("/name", name="#Ace")
    assert code_of(winner.post("/trophy")) == (409, "not_now")
    loser.post("/resign")
    assert code_of(loser.post("/trophy")) == (409, "not_now")
    pages = PdfReader(io.BytesIO(winner.post("/trophy").content)).pages
    assert "#Ace" in "".join(page.extract_text() for page in pages)


def test_the_lab_reads_finished_playtests_from_a_running_table(tmp_path):
    with Table(tmp_path) as table:
        for terms in ({}, {"practice": True}, {"moves": "drop 2"}):
            red, _ = table.match("connect_four", ["human", "human"], **terms)
            red.send("drop 1")
            red.post("/resign")
        table.match("icbm", ["human"])
        (record,) = finished_records(table.data)
    assert (record.moves, record.notes["winners"]) == (("drop 1",), [2])


def test_a_record_that_may_be_misread_opens_with_a_warning(table):
    text = 'game = "icbm"\nvariant = "hard"'
    opened = body_of(table.http.post("/api/records", content=text))
    made = body_of(table.http.post("/api/matches", json={"record": text, "seats": ["human"]}))
    assert opened["warnings"] == made["warnings"]
    assert 'write preset = "hard"' in opened["warnings"][0]
