"""A user's bot is named wherever ours can be, except in a request to the table."""

import json

import gymnasium
import pyspiel
import pytest

from tests.helpers import run_wartable
from tests.serving import Table
from tools.dev.environments import ROOT
from wartable import WartableError, lab, load_game, new_game
from wartable.bots.outside import load_bot
from wartable.engine import Stream, find_entry
from wartable.rl import spiel

CAUTIOUS = f"{ROOT / 'examples' / 'cautious_bot.py'}:Cautious"
AIRSHIPS = find_entry("airships")
PASSER = """\
from wartable import Bot

class Passer(Bot):  # it won’t fight
    def choose(self, view):
        return "pass"
"""


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "nothing")  # so that sys.path is put back afterwards


def first_move(address):
    return load_bot(AIRSHIPS, address)(Stream(0)).choose(new_game("airships").view(1))


@pytest.mark.slow
def test_on_the_command_line(tmp_path):
    (tmp_path / "start.toml").write_text('game = "airships"', encoding="utf-8")
    assert run_wartable("hint", "start.toml", "--bot", CAUTIOUS).stdout == "item\n"

    duel = ["airships", "--set", "players=2", "--bots"]
    done = run_wartable("simulate", *duel, f"{CAUTIOUS},random", "--games=20", "--jobs=2", "--json")
    own, random = json.loads(done.stdout)["wins_by_bot"]
    assert own > 10 > random

    seats = f"human,{CAUTIOUS}"
    run_wartable("play", *duel[:3], "--seats", seats, "--save", "duel.toml", input="pass\nquit\n")
    assert load_game("duel.toml").moves[:2] == ["pass", "item"]


def test_in_the_labs_functions():
    def totals(bot):
        return lab.simulate("airships", [bot, "random"], 2, jobs=1, players=2, hull=2).to_json()

    as_a_class = totals(load_bot(AIRSHIPS, CAUTIOUS))
    assert as_a_class["wins_by_bot"] == totals(CAUTIOUS)["wins_by_bot"]
    assert as_a_class["games"] == 2


def test_in_the_learning_adapters():
    env = gymnasium.make("wartable/airships-v1", seat=2, opponent=CAUTIOUS)
    env.reset(seed=0)
    assert env.unwrapped.game.moves[0] == "item"
    game = pyspiel.load_game("wartable_airships")
    assert spiel.bot(game, CAUTIOUS).step(game.new_initial_state()) == game.variant.numbers["item"]


@pytest.mark.slow
def test_the_table_never_loads_a_bot_that_a_request_names(tmp_path):
    ran = tmp_path / "ran"
    (tmp_path / "mine.py").write_text(f"open({str(ran)!r}, 'w')\n{PASSER}", encoding="utf-8")
    with Table(tmp_path / "table") as table:
        for address in ("mine:Passer", "mine.py:Passer", f"{tmp_path / 'mine.py'}:Passer"):
            terms = {"game": "connect_four", "seats": ["human", address]}
            assert table.http.post("/api/matches", json=terms).is_client_error
    assert not ran.exists()
    assert first_move("mine.py:Passer") == "pass"
    assert ran.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_it_was_saved(encoding, tmp_path):
    (tmp_path / "My Bot.PY").write_text(PASSER, encoding=encoding, newline="\r\n")
    assert first_move(" My Bot.PY : Passer ") == "pass"


def test_a_bot_may_be_a_module_and_may_import_its_neighbours(tmp_path):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots" / "neighbour.py").write_text(PASSER, encoding="utf-8")
    (tmp_path / "bots" / "mine.py").write_text("from neighbour import Passer", encoding="utf-8")
    assert first_move("bots/mine.py:Passer") == first_move("bots.neighbour:Passer") == "pass"


def test_an_edited_file_is_read_again(tmp_path):
    for move in ("pass", "item"):
        (tmp_path / "mine.py").write_text(PASSER.replace("pass", move), encoding="utf-8")
        assert first_move("mine.py:Passer") == move


@pytest.mark.parametrize(
    ("source", "address", "message"),
    [
        (PASSER, "mine.py", "as in mine.py:MyBot"),
        (PASSER, "C:\\bots\\mine.py", "name the bot's class too"),
        (PASSER, "mine.py:Paser", 'did you mean "Passer"'),
        (PASSER, "yours.py:Passer", "from yours.py: no such file"),
        (PASSER, "yours:Passer", "No module named 'yours'"),
        (PASSER.replace("choose", "pick"), "mine.py:Passer", "must define choose"),
        (PASSER.replace("(Bot)", ""), "mine.py:Passer", "subclass of wartable.Bot"),
        ("\n\nclass Passer(", "mine.py:Passer", "SyntaxError.*line 3"),
        ("\n1 / 0", "mine.py:Passer", "ZeroDivisionError.*line 2"),
        ("raise SystemExit(3)", "mine.py:Passer", "SystemExit"),
    ],
)
def test_a_bot_that_cannot_be_loaded_gets_one_message(source, address, message, tmp_path):
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    with pytest.raises(WartableError, match=message):
        load_bot(AIRSHIPS, address)


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_what_a_bot_prints_stays_out_of_the_json(jobs, tmp_path):
    (tmp_path / "chatty.py").write_text(PASSER.replace("return", "print('hm'); return"), "utf-8")
    batch = f"airships --bots chatty.py:Passer --set quiet_turns=4 --games 2 --jobs {jobs} --json"
    done = run_wartable("simulate", *batch.split())
    assert json.loads(done.stdout)["games"] == 2
    assert "hm" in done.stderr
    new_game("airships").record().save("start.toml")
    hinted = run_wartable("hint", "start.toml", "--bot", "chatty.py:Passer", "--json")
    assert json.loads(hinted.stdout)["moves"] == ["pass"]
