"""Players who only tap: on today's page, and on that of release e4dfbb0."""

import json
import time
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import Any

import httpx
from playwright.sync_api import Browser

from wartable import Game, WartableError

PATIENCE = 120
Moves = list[str]
# Painting the pieces takes most of the time, and no tap lands on them.
_UNPAINTED = """
const sheet = new CSSStyleSheet();
sheet.replaceSync(".nanobots-scene, .log, .nanobots-fleets { display: none !important }");
document.adoptedStyleSheets = [sheet];
"""


def split(moves: Moves, starts: Callable[[str, str], bool]) -> list[Moves]:
    """Cut a list before each move for which `starts(previous, move)` holds."""
    parts: list[Moves] = []
    for previous, move in pairwise(["", *moves]):
        if not parts or starts(previous, move):
            parts.append([])
        parts[-1].append(move)
    return parts


def after(game: Game, moves: Moves) -> Game:
    twin = game.copy()
    for move in moves:
        twin.play(move)
    return twin


def pieces(board: dict[str, Any]) -> list[Any]:
    ships = {name: (s["seat"], s["size"], s["covered"]) for name, s in board["ships"].items()}
    return [ships, board["outers"], board["cores"], board["turn"]]


def board_of(game: Game) -> dict[str, Any]:
    return game.view(0).board


def flat(parts: list[Moves]) -> Moves:
    return [move for part in parts for move in part]


def space_in(move: str) -> str:
    return move.split()[1]


class Tapper:
    """Plays a record by taps alone. `game` follows the position that the page should show."""

    same_docks = "Same docks"
    finishes_ships = True
    """Whether the page always finishes a ship that has moved and can do no more."""

    def __init__(self, browser: Browser, url: str, record: Game) -> None:
        self.http = httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False)
        self.record, self.game, self.size, self.count = record, record.after(2), 4, 0
        self.turns = split(record.moves[2:], lambda previous, _: previous == "end")
        rolls = [move for move in record.moves if move.startswith("d12")]
        wanted = {"game": "nanobots", "preset": record.variant.preset, "seats": ["human"] * 2}
        made = self.http.post("/api/matches", json={**wanted, "rolls": rolls}).json()
        self.path = f"/api/matches/{made['id']}"
        claims = (self.http.post(f"{self.path}/seats", json={"invite": i}) for i in made["invites"])
        saved = {made["id"]: {"tokens": [claim.json()["token"] for claim in claims]}}
        stored = {"wartable.1.speed": '"instant"', "wartable.1.matches": json.dumps(saved)}
        self.page = browser.new_page(
            viewport={"width": 1280, "height": 800}, reduced_motion="reduce"
        )
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")
        self.page.add_init_script(_UNPAINTED)
        self.page.goto(f"{url}/#/match/{made['id']}")

    def play(self, turns: int) -> Iterator[int]:
        """Gives each turn's count."""
        for number, turn in enumerate(self.turns[:turns]):
            self.count, self.last = 0, self.turns[number - 2] if number > 1 else []
            launch = turn.index("launch")
            self.on_board(turn[:launch])
            self.game.play("launch")
            sorties = split(turn[launch + 1 :], lambda _, move: move.startswith(("select", "end")))
            while sorties:
                sorties = self.same_shields(sorties) or self.give(sorties)
            yield self.count
        self.page.close()

    def shown(self) -> dict[str, Any]:
        board: dict[str, Any] = self.http.get(self.path).json()["view"]["board"]
        return board

    def reach(self, moves: Moves, choice: str = "") -> None:
        """Wait for the position after these moves, making a `choice` if a menu asks for one."""
        self.game = after(self.game, moves)
        expected, deadline = board_of(self.game), time.monotonic() + PATIENCE
        spent = self.game.legal_moves() == ["done"] and moves[-1].startswith("move")
        closing = spent and self.finishes_ships
        while True:
            if self.page.locator(".nanobots-menu").count():
                self.press(choice, ".nanobots-menu")
            state = self.http.get(self.path).json()
            board = state["view"]["board"]
            joined = expected["phase"] != "join" or board["cluster"] == expected["cluster"]
            settled = joined and (not closing or board["phase"] == "command")
            shown = self.page.locator(f'.stage[data-version="{state["version"]}"]').count()
            if pieces(board) == pieces(expected) and settled and shown:
                return
            if time.monotonic() > deadline:
                raise TimeoutError(f"the page never played {'; '.join(moves)}")
            time.sleep(0.05)

    def click(self, selector: str) -> None:
        self.page.mouse.move(0, 0)  # or two clicks at one place would be a double click
        self.page.locator(selector).click()
        self.count += 1

    def press(self, move: str, within: str = ".actions") -> None:
        self.click(f'{within} [data-move="{move}"]')

    def tap(self, space: str) -> None:
        self.click(f'.space.active[data-space="{space}"]')

    def choose(self, size: int) -> None:
        if size != self.size:
            self.click(f'[data-size="{size}"]')
        self.size = size

    def on_board(self, moves: Moves) -> None:
        loads = [move for move in moves if move.startswith(("dock", "fill"))]
        opening = [move for move in moves if move not in loads]
        for move in opening:
            if not move.startswith("d12") and not (move == "keep" and self.skips_keep(loads)):
                self.press(move)
        self.reach(opening)
        legal, room = self.game.legal_moves(), board_of(self.game)["docks_left"]
        again = [move for move in self.last if move.startswith("dock") and move in legal][:room]
        if len(again) > 1 and set(again) <= set(loads) and self.shown()["phase"] == "dock":
            self.click(f'.button:text-is("{self.same_docks}")')
            self.reach(again)
            loads = [move for move in loads if move not in again]

        def size_of(move: str) -> int:
            return int(move.split()[2])

        loads.sort(key=lambda move: (size_of(move) != self.size, size_of(move)))
        self.load([(size, list(alike)) for size, alike in groupby(loads, size_of)])

    def skips_keep(self, loads: Moves) -> bool:
        return any(move.startswith("dock") for move in loads)

    def load(self, by_size: list[tuple[int, Moves]]) -> None:
        for size, moves in by_size:
            for move in (move for move in moves if move.startswith("dock")):
                self.choose(size)
                self.tap(space_in(move))
                self.reach([move])
        for size, moves in by_size:
            for move in (move for move in moves if move.startswith("fill")):
                self.tap(space_in(move))
                self.click(f'[data-size="{size}"]')
                self.reach([move])

    def launch_if_needed(self, ship: str | None) -> None:
        if ship is None and self.shown()["phase"] == "dock":
            self.press("launch")

    def take_up(self, ship: str) -> None:
        self.launch_if_needed(ship)
        self.tap(ship)
        holding = self.page.locator(".nanobots-readout", has_text="Tap it again")
        docked = self.page.locator(".nanobots-readout", has_text="ends your docking")
        menu = self.page.locator(".nanobots-menu")
        self.page.mouse.move(0, 0)
        holding.or_(docked).or_(menu).first.wait_for()
        if menu.count():
            self.press(f"select {ship}", ".nanobots-menu")
            self.page.mouse.move(0, 0)
            holding.wait_for()

    def same_shields(self, sorties: list[Moves]) -> list[Moves] | None:
        """Press the button if all that it raises belongs to this turn. Gives the other sorties."""
        last = split(self.last, lambda _, move: move.startswith(("select", "end")))
        raised: list[Moves] = []
        for sortie in (sortie for sortie in last if "shield" in sortie[-1]):
            raiser = [move for move in sortie if move.startswith(("select", "move"))][-1]
            again = [f"select {space_in(raiser)}", sortie[-1]]
            try:
                after(self.game, flat([*raised, again]))
            except WartableError:
                continue
            raised.append(again)
        rest = [sortie for sortie in sorties if sortie not in raised]
        try:
            ends = [after(self.game, flat(way)) for way in (sorties, raised + rest)]
        except WartableError:
            return None
        if not raised or pieces(board_of(ends[0])) != pieces(board_of(ends[1])):
            return None
        self.click('.button:text-is("Same shields")')
        self.reach(flat(raised))
        return rest

    def give(self, sorties: list[Moves]) -> list[Moves]:
        """Play the first sortie. Gives those that are left."""
        first, *orders = sorties[0]
        if first == "end":
            self.launch_if_needed(None)
            self.press("end")
            self.reach(["end"])
        elif orders[0].startswith("join"):
            self.cluster(sorties[0])
        else:
            self.take_up(space_in(first))
            self.game.play(first)
            self.order(orders, idle=True)
        return sorties[1:]

    def order(self, orders: Moves, idle: bool = False) -> None:
        for move in orders:
            if move == "release" or (move == "done" and not idle):
                self.game.play(move)
                continue
            own = move == f"shield {board_of(self.game)['selected']}"
            self.press(move) if own or " " not in move else self.tap(space_in(move))
            self.reach([move], move)
            idle = False

    def cluster(self, sortie: Moves) -> None:
        joins = [move for move in sortie if move.startswith(("select", "join"))]
        self.join(joins)
        shifts = [move for move in sortie if move.startswith("shift")]
        members, ships = board_of(self.game)["cluster"]["ships"], board_of(self.game)["ships"]
        moved = board_of(after(self.game, shifts))["cluster"]["ships"]
        goal = moved[members.index(self.lead)]
        if goal in ships:
            for move in shifts:
                self.press(move)
                self.game.play(move)
            self.reach([])
        else:
            self.tap(goal)
            self.reach(shifts)
        self.game = after(self.game, sortie[len(joins) + len(shifts) :])

    def join(self, joins: Moves) -> None:
        self.lead = space_in(joins[0])
        self.take_up(self.lead)
        self.join_by_taps(joins)

    def join_by_taps(self, joins: Moves) -> None:
        self.game.play(joins[0])
        for move in joins[1:]:
            self.tap(space_in(move))
            self.reach([move], move)


class OldTapper(Tapper):
    """The page of release e4dfbb0."""

    same_docks = "Same again"
    finishes_ships = False

    def skips_keep(self, loads: Moves) -> bool:
        return False

    def same_shields(self, sorties: list[Moves]) -> None:
        return None

    def load(self, by_size: list[tuple[int, Moves]]) -> None:
        for size, moves in by_size:
            self.choose(size)
            for move in moves:
                self.tap(space_in(move))
                self.reach([move])

    def launch_if_needed(self, ship: str | None) -> None:
        takes_up = self.page.locator(f'[data-space="{ship}"][aria-label*="Select"]').count()
        if self.shown()["phase"] == "dock" and not takes_up:
            self.press("launch")

    def join(self, joins: Moves) -> None:
        self.lead = space_in(joins[0])
        self.take_up(self.lead)
        everyone = f'.actions .button:text-is("Cluster {len(joins)} ships")'
        if self.page.locator(everyone).count():
            self.click(everyone)
            self.reach(joins)
        else:
            self.join_by_taps(joins)
