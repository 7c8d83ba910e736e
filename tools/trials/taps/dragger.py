"""A player who drags wherever that saves a tap."""

from itertools import pairwise, permutations
from math import dist

from tools.trials.taps.tapper import Moves, Tapper, after, board_of, space_in
from wartable import Game


class Dragger(Tapper):
    held = ""

    def middle(self, selector: str) -> tuple[float, float]:
        box = self.page.locator(selector).bounding_box()
        assert box
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def at(self, space: str) -> tuple[float, float]:
        return self.middle(f'[data-space="{space}"]')

    def drag(self, *spaces: str, token: str | None = None) -> None:
        start = f'.draggable[data-space="{spaces[0]}"]' if token is None else token
        self.page.mouse.move(*self.middle(start))
        self.page.mouse.down()
        for space in spaces:
            self.page.mouse.move(*self.at(space))
        self.page.mouse.up()
        self.count += 1

    def line_through(self, spaces: list[str]) -> tuple[str, ...] | None:
        """An order in which each of these spaces touches the next."""
        at = {space: self.at(space) for space in spaces}
        box = self.page.locator(".space").first.bounding_box()
        assert box
        touch = 1.3 * box["width"]
        lines = permutations(spaces)
        return next(
            (s for s in lines if all(dist(at[a], at[b]) < touch for a, b in pairwise(s))), None
        )

    def load(self, by_size: list[tuple[int, Moves]]) -> None:
        for size, moves in by_size:
            runs: list[Moves] = []
            for move in sorted(moves, key=lambda move: move.startswith("fill")):
                docks = (run for run in runs if move.startswith("dock"))
                run = next(
                    (r for r in docks if self.line_through([*map(space_in, [*r, move])])), None
                )
                run.append(move) if run else runs.append([move])
            for run in sorted(runs, key=len):
                spaces = self.line_through([space_in(move) for move in run]) or ()
                if len(run) > 1:
                    self.choose(size)
                    self.drag(*spaces)
                else:
                    self.drag(*spaces, token=f'[data-size="{size}"]')
                    self.size = size
                self.reach(run)

    def pours(self, game: Game, sortie: Moves) -> bool:
        """Whether a sortie ejects as much as it can, and all of it if it moves first."""
        if not sortie[-1].startswith("eject"):
            return False
        before = after(game, sortie[:-1])
        target, amount = sortie[-1].split()[1:]
        size = board_of(game)["ships"][space_in(sortie[0])]["size"]
        most = f"eject {target} {int(amount) + 1}" not in before.legal_moves()
        return most if len(sortie) == 2 else int(amount) == size

    def give(self, sorties: list[Moves]) -> list[Moves]:
        first, *orders = sortie = sorties[0]
        if self.pours(self.game, sortie):
            trail, moves = [space_in(first), space_in(orders[-1])], sortie
            for following in sorties[1:] if len(sortie) == 2 else []:
                passes_on = following[0] == f"select {trail[-1]}" and len(following) == 2
                if not passes_on or not self.pours(after(self.game, moves), following):
                    break
                trail, moves = [*trail, space_in(following[1])], moves + following
            self.drag(*trail)
            self.reach(moves, moves[-1])
            self.held = trail[-1] if f"select {trail[-1]}" in self.game.legal_moves() else ""
            return sorties[len(trail) - 1 :]
        cover = orders[0].split()[0] if orders else ""
        token = f'[data-cover="{cover}"]'
        own = orders[:1] in (["megashield"], [first.replace("select", "shield")])
        if own and self.page.locator(token).count():
            self.held = ""
            self.drag(space_in(first), token=token)
            self.reach(sortie)
            return sorties[1:]
        aimed = orders and orders[0].startswith(("move", "shoot", "detonate"))
        if aimed:
            self.held = ""
            self.drag(space_in(first), space_in(orders[0]))
            self.reach(sortie[:2], orders[0])
            self.order(orders[1:])
            return sorties[1:]
        return super().give(sorties)

    def take_up(self, ship: str) -> None:
        """A merge leaves the ship that received it in hand."""
        if ship != self.held:
            super().take_up(ship)
        self.held = ""

    def cluster(self, sortie: Moves) -> None:
        """Sweep over the ships towards their goal, and on to it if no other ship is in the way."""
        joins = [move for move in sortie if move.startswith(("select", "join"))]
        line = self.line_through([space_in(move) for move in joins])
        if not line:
            super().cluster(sortie)
            return
        shifts = [move for move in sortie if move.startswith("shift")]
        start, end = (board_of(after(self.game, moves)) for moves in (joins, joins + shifts))
        goals = dict(zip(start["cluster"]["ships"], end["cluster"]["ships"], strict=True))
        self.held = ""
        self.click('.actions .button:text-is("Cluster")')
        for way in line, line[::-1]:
            last, goal = self.at(way[-1]), self.at(goals[way[-1]])
            others = (self.at(ship) for ship in start["ships"] if ship != way[-1])
            if all(dist(last, at) + dist(at, goal) > dist(last, goal) + 12 for at in others):
                self.drag(*way, goals[way[-1]])
                break
        else:
            self.drag(*line)
            before = self.game
            self.reach(joins)
            self.tap(goals[line[0]])
            self.game = before
        self.reach(joins + shifts)
        self.game = after(self.game, sortie[len(joins) + len(shifts) :])
