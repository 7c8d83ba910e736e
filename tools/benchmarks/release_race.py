"""Race this checkout's rules against a release's, and a drawn board against the built-in one.

Each side makes the same random moves in a process of its own, timed in CPU seconds. The sides take
turns, and each keeps its best round. It fails if ours is 10% slower in any race.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from tools.dev.releases import build_release
from wartable.engine import Variant, WartableError, catalogue
from wartable.games.nanobots.rules.geometry import BLUE, RED, board_of

LEAST_RATIO = 0.9
_RANDOM_MOVES = """
import json, sys, time, wartable
from wartable.bots.playouts import play_randomly
from wartable.engine import Moves, Stream
game, options, moves = json.loads(sys.argv[1])
opening, buffer, stream = wartable.new_game(game, **options).state, Moves(), Stream(1)
left, start = moves, time.process_time()
while left:
    left -= play_randomly(opening.copy(), buffer, stream, left)
print(moves / (time.process_time() - start))
"""


def drawn_hexagon() -> str:
    """The standard Nanobots board, as a map."""
    board = board_of(Variant.of("nanobots").options)
    marks = dict.fromkeys(board.dark, "*") | {board.core(RED): "R", board.core(BLUE): "B"}
    rows = [[" "] * 40 for _ in range(19)]
    for space, (q, r) in enumerate(board.axial):
        rows[r + 9][2 * q + r + 18] = marks.get(space, ".")
    return "\n".join("".join(row) for row in rows)


def command(python: list[str], game: str, moves: int, **options: str) -> list[str]:
    return [*python, "-c", _RANDOM_MOVES, json.dumps([game, options, moves])]


def race(title: str, ours: list[str], theirs: list[str], rounds: int) -> float:
    rates = [
        [float(subprocess.check_output(side)) for side in (ours, theirs)] for _ in range(rounds)
    ]
    best, rival = map(max, zip(*rates, strict=True))
    print(f"{title}: {best:,.0f} moves a second against {rival:,.0f}, {best / rival:.2f} times")
    return float(best / rival)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="the release")
    parser.add_argument("--python", type=Path, help="one that has that commit built already")
    parser.add_argument("--moves", type=int, default=2_000_000, help="of each round")
    parser.add_argument("--rounds", type=int, default=7)
    given = parser.parse_args(arguments)
    try:
        ours, theirs = [sys.executable], [str(given.python or build_release(given.commit)), "-I"]
    except WartableError as error:
        parser.error(str(error))
    races = {
        f"{entry.title}, against {given.commit}": (
            command(ours, entry.name, given.moves),
            command(theirs, entry.name, given.moves),
        )
        for entry in catalogue()
        if entry.on_home_page
    }
    races["A drawn copy of the Nanobots board, against the built-in one"] = (
        command(ours, "nanobots", given.moves, map=drawn_hexagon()),
        command(ours, "nanobots", given.moves),
    )
    return min(race(title, *sides, given.rounds) for title, sides in races.items()) < LEAST_RATIO


if __name__ == "__main__":
    sys.exit(main())
