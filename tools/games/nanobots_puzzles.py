"""Draw "win this turn" puzzles from Nanobots bot games, and write puzzles.toml.

The `easy` bots are reckless, so the games are short. The solver looks at each turn,
once its value is settled. A puzzle's theme comes from the shortest win found, and its grade from
the length of that win and from how long the hunt takes to find one.
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any, cast

import tomli_w

from wartable.bots import find_bot
from wartable.bots.playing import play_move
from wartable.engine import Game, Stream, Variant
from wartable.games.nanobots import ENTRY
from wartable.games.nanobots.planning.draft import begin
from wartable.games.nanobots.rules import notation
from wartable.games.nanobots.rules.game import Battle
from wartable.games.nanobots.rules.geometry import rival
from wartable.games.nanobots.rules.pieces import (
    CORE,
    DESTROYER,
    FIGHTER,
    SHIP,
    cover_raised_by,
    has,
    size_of,
)
from wartable.games.nanobots.rules.position import DOCKING, FIRED
from wartable.games.nanobots.solver import find_win, spell_out
from wartable.games.nanobots.solver.hunt import Hunter
from wartable.games.nanobots.tactics import knowledge

FILE = knowledge.FILE.parents[1] / "puzzles.toml"
VARIANTS: tuple[tuple[str, dict[str, Any]], ...] = (
    ("standard", {}),
    ("skirmish", {}),
    ("flank", {}),
    ("boosted", {}),
    ("siege", {}),
    ("skirmish", {"ships": 6}),
    ("skirmish", {"core": "attrition"}),
)
MOST_TURNS = 14
GRADES = (14, 21, 29, 38)
"""The difficulties at which the next grade begins."""
THEMES = {
    "Wipe out the fleet": "The enemy has no ships In-Play, so you need not touch the core.",
    "Drop the shield": "A shield falls when the ship that raised it is hit.",
    "Pulse through": "A Destroyer cannot move, but it can be put together next to its target.",
    "Make way": "One of your own ships is in the way.",
    "Boosted strike": "A booster doubles a ship's allowance, in a cluster too if all have one.",
    "Nuke a way in": "A Nuke destroys what it touches, whatever its size, and leaves no wreck.",
    "Wear the core down": "One shot will not empty the core. Leave the line open for the next.",
    "Clear the line": "An enemy ship guards the line to the core. Deal with it first.",
    "Build a Destroyer": "Small ships travel far in a cluster, and can merge when they arrive.",
    "Merge and fire": "A ship that is fed nanobots before its go shoots further.",
    "Double shot": "A Fighter shoots twice, at one target or at two.",
    "Open and shoot": "Destroy an outer, then shoot through the gap.",
}
"""Each with its hint, the rarest first."""


@dataclass(frozen=True)
class Puzzle:
    id: str
    game: Game
    solution: list[int]
    difficulty: float
    theme: str

    @property
    def grade(self) -> int:
        return 1 + sum(self.difficulty >= step for step in GRADES)

    def table(self, preset: str, options: dict[str, Any]) -> dict[str, Any]:
        return {
            "id": self.id,
            "grade": self.grade,
            "theme": self.theme,
            "hint": THEMES[self.theme],
            "preset": preset,
            **({"options": options} if options else {}),
            "moves": "; ".join(self.game.moves).replace("end; ", "end\n"),
            "solution": spell_out(cast(Battle, self.game.state), self.solution),
        }


def _motifs(state: Battle, move: int) -> Iterator[str]:
    verb, target = state.notation.verb(move), state.at(state.notation.space(move))
    hits = verb in (notation.SHOOT, notation.DETONATE)
    merged = size_of(target) + state.notation.amount(move) if verb == notation.EJECT else 0
    seen = {
        "Drop the shield": hits and cover_raised_by(target) != 0,
        "Pulse through": verb == notation.EMP,
        "Make way": verb == notation.DONE and state.phase != FIRED,
        "Boosted strike": state.notation.boosts(move),
        "Nuke a way in": verb == notation.DETONATE,
        "Wear the core down": hits and has(target, CORE) and size_of(target) < DESTROYER,
        "Clear the line": hits and has(target, SHIP),
        "Build a Destroyer": merged == DESTROYER and state.cluster_open,
        "Merge and fire": merged > 0,
        "Double shot": hits and state.phase == FIRED and size_of(target) <= FIGHTER,
    }
    return (theme for theme, found in seen.items() if found)


def theme_of(start: Battle, solution: list[int]) -> str:
    state, found = start.copy(), {"Open and shoot"}
    for move in solution:
        found.update(_motifs(state, move))
        state.play(move)
    if state.active(rival(start.on_turn)) == 0:
        found.add("Wipe out the fleet")
    return next(theme for theme in THEMES if theme in found)


def difficulty_of(state: Battle, solution: list[int]) -> float:
    efforts: list[int] = []
    for seed in range(5):
        hunter = Hunter(begin(state), Stream(seed))
        hunter.hunt(begin(state), 100_000)
        efforts.append(hunter.work)
    return len(solution) + 2 * max(0.0, math.log2(median(efforts) / 200))


def puzzle_from(seed: int, number: int) -> Puzzle | None:
    """The first position of a game in which there is a win."""
    preset, options = VARIANTS[number % len(VARIANTS)]
    game, dice = Game(Variant.of("nanobots", preset, options)), Stream(seed, number)
    state = cast(Battle, game.state)
    bots = [find_bot(ENTRY, "easy")(dice) for _ in range(2)]
    looked = 2
    game.roll(dice)
    while not game.over and state.turn <= MOST_TURNS:
        if state.phase == DOCKING and state.turn > looked:
            looked = state.turn
            if find_win(state, 10_000).win and (win := find_win(state).win):
                name, theme = f"{preset}-{seed}-{number}", theme_of(state, win)
                return Puzzle(name, game, win, difficulty_of(state, win), theme)
        play_move(game, bots[state.to_move - 1])
        game.roll(dice)
    return None


def pick(found: dict[int, Puzzle], each: int) -> list[int]:
    """So many games for each grade, favouring the themes and variants least used so far."""
    used: Counter[object] = Counter()
    picked: list[int] = []

    def staleness(number: int) -> tuple[int, int]:
        puzzle = found[number]
        uses = used[puzzle.theme] + 3 * used[puzzle.grade, puzzle.theme]
        return 2 * uses + used[number % len(VARIANTS)], len(puzzle.game.played)

    for grade in [1, 2, 3, 4, 5] * each:
        left = [n for n, puzzle in found.items() if puzzle.grade == grade and n not in picked]
        if left:
            picked.append(number := min(left, key=staleness))
            theme = found[number].theme
            used.update([theme, (grade, theme), number % len(VARIANTS)])
    return sorted(picked, key=lambda number: found[number].difficulty)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=700)
    parser.add_argument("--each", type=int, default=8, help="puzzles of each grade")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--file", type=Path, default=FILE)
    given = parser.parse_args(arguments)
    found = {n: puzzle for n in range(given.games) if (puzzle := puzzle_from(given.seed, n))}
    tables = [found[n].table(*VARIANTS[n % len(VARIANTS)]) for n in pick(found, given.each)]
    text = tomli_w.dumps({"format": 1, "puzzle": tables}, multiline_strings=True)
    given.file.write_text(f"# Written by `./run nanobots_puzzles`.\n{text}", encoding="utf-8")
    print(f"{len(found)} of {given.games} games gave a puzzle, and {len(tables)} were kept.")


if __name__ == "__main__":
    main()
