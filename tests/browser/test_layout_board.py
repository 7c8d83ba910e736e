"""A game from outside that gives `art.layout`, and no JavaScript, gets a tappable board."""

import pytest
from playwright.sync_api import expect

from tests.serving import Table

pytestmark = pytest.mark.slow

GAME = '''
from wartable.engine import Entry
from wartable.engine.state import State

NAMES = [column + row for row in "123" for column in "abc"]
STEPS = [(a, a + by) for a in range(9) for by in (-3, 3) if 0 <= a + by < 9]
MOVES = ["pass", *(f"step {NAMES[a]} {NAMES[b]}" for a, b in STEPS)]


class Race(State):
    """The first to bring a man across wins."""

    def __init__(self):
        super().__init__(seats=2, to_move=1)
        self.men = {0: 1, 1: 1, 8: 2}

    def list_moves(self, moves):
        moves.add(0)
        for number, (a, b) in enumerate(STEPS, 1):
            if self.men.get(a) == self.to_move and b not in self.men:
                moves.add(number)

    def play(self, move):
        if move:
            a, b = STEPS[move - 1]
            self.men[b] = self.men.pop(a)
            if b // 3 == (2 if self.to_move == 1 else 0):
                return self.win(self.to_move, "across")
        self.to_move = 3 - self.to_move

    def snapshot(self):
        return {"men": {NAMES[at]: "RB"[seat - 1] for at, seat in self.men.items()}, "laps": 1}

    def copy(self):
        twin = Race()
        twin.follow(self)
        twin.men = dict(self.men)
        return twin


ENTRY = Entry(
    name=__name__,
    title="Race",
    summary="Race across.",
    package=__name__,
    start=lambda options: Race(),
    vocabulary=lambda options: MOVES,
    endings={"across": "a man is across"},
    seat_names=("Red", "Blue"),
)
'''
LAYOUT = """
from wartable.engine import Layout, Space

from . import NAMES


def layout(options):
    def space(at, name):
        x, y = 50 + 100 * (at % 3), 50 + 100 * (at // 3)
        corners = (x - 50, y - 50), (x + 50, y - 50), (x + 50, y + 50), (x - 50, y + 50)
        return Space(name, x, y, corners, "" if name[1] == "2" else "home")

    return Layout(300, 300, tuple(space(at, name) for at, name in enumerate(NAMES)))
"""
DRAW = """
def draw(view):
    men = " ".join(sorted(view.board["men"]))
    frame = 'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 300"'
    return f'<svg {frame}><text y="150">{men}</text></svg>'
"""


def test_a_layout_is_drawn_or_shown_as_the_games_picture_and_played_by_tapping(screens, tmp_path):
    arts = {"race": LAYOUT, "painted_race": LAYOUT + DRAW}
    for name, art in arts.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text(GAME)
        (tmp_path / name / "art.py").write_text(art)
    installed = tmp_path / "race-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: race\nVersion: 1\n")
    points = "".join(f"{name} = {name}:ENTRY\n" for name in arts)
    (installed / "entry_points.txt").write_text(f"[wartable.games]\n{points}")

    with Table.importing(tmp_path, tmp_path / "table") as table:
        screen = screens(table, phone=True).sit(*table.match("race", ["human"] * 2))
        expect(screen.find(".layout-piece")).to_have_count(3)
        screen.tap("a1", "a2")
        screen.headline("Blue to move")
        screen.press("pass")
        screen.headline("Red to move")
        screen.tap("a2")
        screen.audit()
        screen.tap("a3")
        screen.headline("Red wins")
        screen.go("about:blank")

        screen = screens(table).sit(*table.match("painted_race", ["human"] * 2))
        screen.tap("b1", "b2")
        screen.find('.layout-board image[href*="a1%20b2%20c3"]').wait_for()
        screen.find('[data-space="b2"][aria-label="b2, Red\'s R"]').wait_for()
        screen.go("about:blank")
