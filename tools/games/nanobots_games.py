"""Seeded Nanobots matches with rotated seats, for the commands that train and measure its bots."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import cast

from wartable.bots.playing import play_move
from wartable.engine import BotMaker, Game, Stream, Variant
from wartable.engine.state import score
from wartable.games.nanobots.rules.game import Battle
from wartable.lab.statistics.intervals import rate_interval


@dataclass(frozen=True)
class Result:
    """Scores count a draw as half. `score` and `seconds` are those of the first bot."""

    game: Game
    score: float
    first_movers_score: float
    turns: int
    seconds: list[float]
    """The CPU time of each of its turns."""


def play_game(game: Game, ours: BotMaker, theirs: BotMaker, seed: int, number: int) -> Result:
    """Play a new game out. Two games in a row have the same dice, with the seats exchanged."""
    dice, seat = Stream(seed, number // 2), 1 + number % 2
    state = cast(Battle, game.state)
    bots = [(ours if each == seat else theirs)(Stream(seed, number, each)) for each in (1, 2)]
    game.roll(dice)
    first, seconds = state.on_turn, []
    while not game.over:
        turn, mover, began = state.turn, state.on_turn, time.process_time()
        while not game.over and state.turn == turn:
            play_move(game, bots[mover - 1])
            game.roll(dice)
        if mover == seat:
            seconds.append(time.process_time() - began)
    return Result(game, score(state, seat), score(state, first), state.turn, seconds)


def match(
    variant: Variant, ours: BotMaker, theirs: BotMaker, games: int, seed: int
) -> Iterator[Result]:
    return (play_game(Game(variant), ours, theirs, seed, number) for number in range(games))


def share(values: Sequence[float]) -> str:
    """A mean of numbers from 0 to 1, with the 95% interval that it would have with no draws."""
    mean, games = fmean(values), len(values)
    rate = rate_interval(mean, games, games * mean * (1 - mean))
    return f"{mean:.0%} ({100 * rate.low:.0f}–{100 * rate.high:.0f})"


def summary(results: Sequence[Result]) -> str:
    scores = [result.score for result in results]
    seconds = [each for result in results for each in result.seconds] or [0.0]
    return (
        f"scores {share(scores)}: {scores.count(1)} won, {scores.count(0.5)} drawn, "
        f"{scores.count(0)} lost; first mover "
        f"{share([result.first_movers_score for result in results])}; "
        f"median {median(result.turns for result in results):g} turns; "
        f"{fmean(seconds):.3f} s a turn, at most {max(seconds):.2f} s"
    )
