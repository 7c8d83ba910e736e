"""Fit the Nanobots chance to win to how games ended, and test it on games kept out of the fit.

The games are between equal bots, in three presets, or are the records in the folders given. Every
other game is kept out. Positions come from the start of turns and from within them.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import cast

import numpy as np

from tools.games.nanobots_games import match
from wartable.bots import find_bot
from wartable.engine import Game, Stream, Variant, load_game
from wartable.engine.state import score
from wartable.games.nanobots import ENTRY
from wartable.games.nanobots.rules.game import Battle
from wartable.games.nanobots.rules.position import CHOOSING, DOCKING
from wartable.games.nanobots.tactics.chances import (
    chance_later,
    chance_this_turn,
    curve_terms,
    value_of,
)
from wartable.games.nanobots.tactics.knowledge import FILE, Knowledge

SHARES = {"decisive": 1.0, "skirmish": 1.0, "standard": 0.1}
"""How many games each preset gets. Those of `standard` are long."""
POSITIONS_A_GAME = 12
Sample = tuple[Battle, float, float]
"""A position, the chance that it is won in this turn, and the score of the seat on turn."""


def bot_games(level: str, games: int, seed: int) -> Iterator[Game]:
    bot = find_bot(ENTRY, level)
    for preset, share in SHARES.items():
        variant = Variant.of(ENTRY, preset)
        yield from (result.game for result in match(variant, bot, bot, round(games * share), seed))


def samples(game: Game, stream: Stream) -> Iterator[Sample]:
    """Of each of some turns, its start or a later position."""
    state, turns = cast(Battle, game.variant.start()), dict[int, list[Battle]]()
    for move in game.played:
        if state.phase == CHOOSING or state.phase >= DOCKING:
            turns.setdefault(state.turn, []).append(state.copy())
        state.play(move)
    for turn in turns.values():
        if stream.below(len(turns)) < POSITIONS_A_GAME:
            position = turn[stream.below(len(turn)) if stream.below(2) else 0]
            yield position, chance_this_turn(position), score(state, position.on_turn)


def fit(knowledge: Knowledge, fitted: list[Sample]) -> list[float]:
    """Logistic regression by Newton's method. Where games say little, the old curve stays."""
    open_ones = [(state, result) for state, won, result in fitted if won == 0]
    terms = np.array([curve_terms(state, value_of(state, knowledge)) for state, _ in open_ones])
    results = np.array([result for _, result in open_ones])
    weights = prior = np.array(knowledge.calibration, float)
    for _ in range(25):
        chances = 1 / (1 + np.exp(-terms @ weights))
        slope = terms.T @ (chances - results) + 0.1 * (weights - prior)
        curvature = (terms.T * chances * (1 - chances)) @ terms + 0.1 * np.eye(len(prior))
        weights = weights - np.linalg.solve(curvature, slope)
    return cast(list[float], weights.round(3).tolist())


def report(knowledge: Knowledge, held_out: list[Sample]) -> None:
    """Each position counts once for each seat."""
    said = [won + (1 - won) * chance_later(state, knowledge) for state, won, _ in held_out]
    chances = np.array(said + [1 - chance for chance in said])
    results = np.array([each[2] for each in held_out] + [1 - each[2] for each in held_out])
    tenths = np.minimum((10 * chances).astype(int), 9)
    print("tenth    positions  said  scored")
    for tenth in np.unique(tenths):
        among = tenths == tenth
        means = f"{chances[among].mean():5.0%} {results[among].mean():6.0%}"
        print(f"{10 * tenth:3}–{10 * tenth + 10:<3}  {among.sum():9} {means}")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--level", default="medium")
    parser.add_argument("--games", type=int, default=200, help="in each of the short presets")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=FILE)
    given = parser.parse_args(arguments)
    games = [load_game(path) for folder in given.folders for path in sorted(folder.glob("*.toml"))]
    games += bot_games(given.level, given.games, given.seed)
    stream = Stream(given.seed)
    fitted, held_out = (
        [sample for game in games[half::2] for sample in samples(game, stream)] for half in (0, 1)
    )
    knowledge = Knowledge.read(FILE)
    knowledge = replace(knowledge, calibration=fit(knowledge, fitted))
    knowledge.write(given.out)
    print(f"Fitted to {len(games[::2])} games. On the other {len(games[1::2])}:")
    report(knowledge, held_out)


if __name__ == "__main__":
    main()
