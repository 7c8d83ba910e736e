"""`wartable check` on Pig with one slip at a time: each is found, and explained in its terms."""

import json
import shutil

import pytest

from tests.install.sandbox import Sandbox
from tools.dev.environments import ROOT

pytestmark = pytest.mark.slow

SECRET = """
from wartable.engine import Event
def narrate(before, move, after):
    return [Event("peek", "You peek.", only=1)]
"""
HIDDEN_POT = """
def board(state, seat):
    return {"roller": state.roller}
def prompt(state, seat):
    return f"The pot is {state.pot}."
def sampler(view):
    from .rules import Pig
    def sample(stream):
        state = Pig(20)
        state.roller = view.board["roller"]
        state.to_move = 0 if view.to_move == "chance" else view.to_move
        state.pot = 2 if len(view.legal) == 2 else 0
        return state
    return sample
"""
CHEAT = """
from wartable import Bot
class Cheat(Bot):
    def choose(self, view):
        return "d6 6"
BOTS = {"easy": Cheat}
"""
# The property that must fail, what its cause must say, a file, and a change or the whole file.
SLIPS = [
    ("play", "(rules.py, line", "rules.py", ("self.end_turn(0)", "self.end_turn(1 // 0)")),
    ("play", "must define play", "rules.py", ("def play(", "def make(")),
    ("play", "add a turn limit", "rules.py", (">= self.goal", "< 0")),
    ("hooks", "looks like view.prompt", "view.py", "promt = lambda state, seat: 'Roll.'"),
    ("notation", "'Hold'", "rules.py", ('"hold"]', '"Hold"]')),
    ("notation", "'d6 1' is listed twice", "rules.py", ('"d6 2"', '"d6 1"')),
    ("turn", "to_move is 3", "rules.py", ("3 - self.roller", "self.roller + 1")),
    ("moves", "no move is legal", "rules.py", ("moves.add(ROLL)", "pass")),
    ("moves", "listed twice", "rules.py", ("moves.add(HOLD)", "moves.add(ROLL)")),
    ("moves", "the vocabulary has 8", "rules.py", ("HOLD: Final = 7", "HOLD: Final = 8")),
    ("outcome", "'gaol'", "rules.py", ('"goal")', '"gaol")')),
    ("outcome", "a winner is no seat", "rules.py", ("win(self.roller", "win(0")),
    ("snapshot", "not JSON serializable", "rules.py", ('"scores": scores', '"scores": {*scores}')),
    ("copies", "the copy differs", "rules.py", ("self.roller, self.pot\n", "self.roller, 0\n")),
    ("copies", "changed the original", "rules.py", ("twin = Pig(self.goal)", "twin = self")),
    ("records", "replay", "rules.py", ("+= move", "+= __import__('secrets').randbelow(9)")),
    ("views", "KeyError: 'pots' (view.py, line 1", "view.py", "board = lambda s, seat: {}['pots']"),
    ("views", "ONE_BOARD", "view.py", "ONE_BOARD = True\nboard = lambda s, seat: {'me': seat}"),
    ("secrets", "there is no sampler", "story.py", SECRET),
    ("secrets", "`prompt` differs", "view.py", HIDDEN_POT),
    ("refusals", "none for", "refusals.py", "explain = lambda state, move: None"),
    ("pictures", "not SVG", "art.py", "draw = lambda view: '<p>Pig</p>'"),
    ("pictures", "MarkupError", "terminal.py", "draw = lambda view: 'Pig[/bold]'"),
    ("features", "pot holds", "encoding.py", "features = lambda v: {'pot': [v.board['pot']]}"),
    ("statistics", "(1, 'rolls')", "statistics.py", "count = lambda *step: [(1, 'rolls')]"),
    ("bots", 'Cheat chose "d6 6"', "tactics.py", CHEAT),
    ("rule_page", "gaol", "rules.md", "# Pig\n\nReach {{ gaol }}."),
]


@pytest.fixture
def sandbox(tmp_path):
    sandbox = Sandbox(tmp_path)
    shutil.copytree(ROOT / "examples/pig/wartable_pig", sandbox.folder / "wartable_pig")
    # `python -m` looks for packages in the current folder, so these two files install the game.
    sandbox.write("pig-1.dist-info/METADATA", "Name: pig\nVersion: 1\n")
    sandbox.write("pig-1.dist-info/entry_points.txt", "[wartable.games]\npig=wartable_pig:ENTRY\n")
    return sandbox


def slip(sandbox, file, change):
    if not isinstance(change, str):
        text = (sandbox.folder / "wartable_pig" / file).read_text(encoding="utf-8")
        assert change[0] in text
        change = text.replace(*change)
    sandbox.write(f"wartable_pig/{file}", change)


@pytest.mark.parametrize(
    ("name", "cause", "file", "change"), SLIPS, ids=[f"{row[0]}: {row[1]}" for row in SLIPS]
)
def test_a_slip_fails_its_property_alone(sandbox, name, cause, file, change):
    slip(sandbox, file, change)
    found = json.loads(sandbox.run("wartable check pig --preset short --json", status=1))
    assert [failure["name"] for failure in found["failures"]] == [name]
    assert cause in found["failures"][0]["cause"]


def test_every_property_has_a_slip():
    from wartable.checking.runner import PROMISES

    assert {row[0] for row in SLIPS} == set(PROMISES)


def test_separate_faults_are_all_told_with_a_short_record_that_replays(sandbox):
    slip(sandbox, "art.py", "draw = lambda view: '<p>Pig</p>'")
    slip(sandbox, "encoding.py", "features = lambda view: {'pot': [view.board['pot']]}")
    printed = sandbox.run("wartable check pig", status=1)
    assert "FAILED pictures: A position can be drawn" in printed
    assert "FAILED features" in printed
    assert "2 failed" in printed

    found = json.loads(sandbox.run("wartable check pig --json", status=1))
    sandbox.write("fault.toml", found["failures"][1]["record"])
    position = json.loads(sandbox.run("wartable replay fault.toml --json"))
    assert position["state"]["pot"] > 1
    assert position["state"]["scores"] == [0, 0]


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("rules.py", ("class Pig(State):", "class Pig(State)"), "SyntaxError"),
        ("__init__.py", ('name="pig"', 'name="hog"'), 'an Entry whose name is "pig"'),
        ("__init__.py", ('{"goal": 20}', '{"goal": 999}'), "goal must be from 2 to 200"),
    ],
)
def test_a_game_that_cannot_start_gets_one_message(sandbox, file, change, message):
    slip(sandbox, file, change)
    printed = sandbox.run("wartable check pig", status=2)
    assert message in printed
    assert "Traceback" not in printed
    assert "icbm" in sandbox.run("wartable games")


def test_a_broken_game_does_not_keep_the_others_from_learners(sandbox):
    slip(sandbox, "encoding.py", "import nothing")
    slip(sandbox, "__init__.py", ('{"goal": 20}', '{"goal": 999}'))
    sandbox.write("learn.py", "import wartable.rl.spiel\nprint(wartable.rl.env('icbm'))")
    printed = sandbox.run("python learn.py")
    assert printed.count("the game pig could not be registered") == 2
    assert "wartable_icbm_v1" in printed


def test_a_game_needs_no_copy_method(sandbox):
    slip(sandbox, "rules.py", ("def copy(", "def unused("))
    assert "all hold" in sandbox.run("wartable check pig --preset short")
