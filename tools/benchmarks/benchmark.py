"""Speed against OpenSpiel, and compiled against interpreted, as ratios of CPU time in one run.

Each workload runs in a process of its own. Rivals take turns, and each keeps its best round,
since a busy machine only ever slows a round down.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass

from rich.console import Console
from rich.table import Table

from tools.dev.environments import ROOT
from wartable.bots.mcts import Tree
from wartable.bots.playouts import play_randomly
from wartable.cli.app import app
from wartable.engine import Moves, Stream, Variant, catalogue
from wartable.engine.building import BUILD

SEARCH = 20_000
"""Simulations in one search, for both engines."""


def openspiel(simulations: int, playouts: int, searches: int) -> float:
    """Playouts a second. All of the loop is C++, and a simulation ends in `playouts` of them."""
    import pyspiel

    game = pyspiel.load_game("connect_four")
    evaluator = pyspiel.RandomRolloutEvaluator(playouts, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, simulations, 1000, False, 1, False)
    start = time.process_time()
    done = sum(bot.mcts_search(game.new_initial_state()).explore_count for _ in range(searches))
    return float(done * playouts / (time.process_time() - start))


def our_search(simulations: int, searches: int) -> float:
    state = Variant.of("connect_four").start()
    start = time.process_time()
    for seed in range(searches):
        Tree(Stream(seed)).search(state, simulations, sys.maxsize)
    return simulations * searches / (time.process_time() - start)


def our_command(games: int) -> float:
    """Games a second of the whole command, with all of this process's start-up."""
    command = f"simulate connect_four --bots random --jobs 1 --fresh --json --games {games}"
    with redirect_stdout(io.StringIO()) as output:
        app(command.split(), standalone_mode=False)
    return float(json.loads(output.getvalue())["games"] / time.process_time())


def random_moves(game: str, moves: int, expected: str) -> float:
    """Moves a second. Both builds play the same games, the interpreted one only fewer."""
    if expected != BUILD:
        sys.exit(f"The {expected} build is not at hand: start this with ./run benchmark")
    opening, buffer, stream = Variant.of(game).start(), Moves(), Stream(1)
    left, start = moves, time.process_time()
    while left:
        left -= play_randomly(opening.copy(), buffer, stream, left)
    return moves / (time.process_time() - start)


WORKLOADS: dict[str, Callable[..., float]] = {
    work.__name__: work for work in (openspiel, our_search, our_command, random_moves)
}


@dataclass(frozen=True)
class Race:
    title: str
    ours: list[object]
    theirs: list[object]


def races(scale: float) -> list[Race]:
    def some(count: int) -> int:
        return max(2, round(count * scale))

    search = min(SEARCH, some(SEARCH))
    return [
        Race(
            "Connect Four games, against OpenSpiel",
            ["our_command", some(10_000_000)],
            ["openspiel", 2, some(100_000), 1],
        ),
        Race(
            "MCTS simulations, against OpenSpiel",
            ["our_search", search, some(50)],
            ["openspiel", search, 1, some(5)],
        ),
        *(
            Race(
                f"{entry.title} moves, against interpreted",
                ["random_moves", entry.name, some(3_000_000), "compiled"],
                ["random_moves", entry.name, some(100_000), "interpreted"],
            )
            for entry in catalogue()
            if entry.on_home_page
        ),
    ]


def measure(workload: list[object]) -> float:
    variables = dict(os.environ)
    if "interpreted" in workload:
        variables.pop("PYTHONPATH", None)
    command = [
        sys.executable,
        "-m",
        "tools.benchmarks.benchmark",
        "--workload",
        json.dumps(workload),
    ]
    done = subprocess.run(command, stdout=subprocess.PIPE, env=variables, cwd=ROOT)
    if done.returncode:
        sys.exit(done.returncode)
    return float(done.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run benchmark", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--scale", type=float, default=1.0, help="a factor on all the work")
    parser.add_argument("--workload", type=json.loads, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.workload:
        print(WORKLOADS[asked.workload[0]](*asked.workload[1:]))
        return
    table = Table("a CPU second", "ours", "theirs", "ratio", box=None)
    for race in races(asked.scale):
        rounds = [(measure(race.ours), measure(race.theirs)) for _ in range(asked.rounds)]
        ours, theirs = map(max, zip(*rounds, strict=True))
        table.add_row(race.title, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}")
    Console(width=100).print(table)


if __name__ == "__main__":
    main()
