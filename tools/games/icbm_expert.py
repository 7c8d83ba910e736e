"""Measure how often the ICBM Attack expert wins, with the luck of the dice taken out.

After each turn's dice, the sketch's entry for what came is compared with its mean over all that
could have come. The difference averages exactly 0 however good the sketch is, so taking it from the
result biases nothing, and it removes nearly all the variance (a control variate).
"""

import argparse
from math import sqrt
from statistics import fmean, stdev
from typing import cast

import wartable
from wartable.bots import find_bot, play_turn
from wartable.engine import Stream
from wartable.games.icbm.rules.game import Attack
from wartable.games.icbm.solver.estimate import luck


def result_less_luck(preset: str, seed: int, number: int) -> float:
    game, dice = wartable.new_game("icbm", preset), Stream(seed, number)
    expert, lucky = find_bot(game.variant.entry, "expert")(Stream(seed, number, 1)), 0.0
    state = cast(Attack, game.state)
    while not game.over:
        play_turn(game, expert)
        fired = state.copy()
        game.roll(dice)
        lucky += luck(fired, state)
    return len(game.winners) - lucky


def measure(preset: str, games: int, seed: int) -> tuple[float, float]:
    """The expert's chance to win, and the half-width of its 95% interval."""
    results = [result_less_luck(preset, seed, number) for number in range(games)]
    return fmean(results), 1.96 * stdev(results) / sqrt(games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=["standard", "easy", "hard"])
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for preset in arguments.presets:
        chance, margin = measure(preset, arguments.games, arguments.seed)
        print(f"{preset}: {chance:.2%} ± {margin:.2%}", flush=True)


if __name__ == "__main__":
    main()
