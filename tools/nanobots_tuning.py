"""Tune the Nanobots bots by self-play, and write their weights.toml.

`style` is an evolution strategy: both sides of each game play a random variation on the style,
which then moves towards the variations that did well. `evaluation` fits the logistic model to the
positions of such games, each labelled with a blend of what came next (TD(λ)).
"""

import argparse
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

import numpy as np
import tomli_w
from scipy.optimize import minimize
from scipy.special import expit

from wartable.engine import CHANCE, NOBODY, Stream, Variant
from wartable.engine.state import legal_moves, score
from wartable.games.nanobots import tactics
from wartable.games.nanobots.geometry import BLUE, RED
from wartable.games.nanobots.position import CHOOSING
from wartable.games.nanobots.rules import Battle
from wartable.games.nanobots.tactics.evaluation import TRAITS, features
from wartable.games.nanobots.tactics.field import owned
from wartable.games.nanobots.tactics.planner import Planner
from wartable.games.nanobots.tactics.style import Style, latitude

PRESETS = ("standard", "standard", "siege", "boosted", "standard", "flank", "skirmish")
BATCH = 50
STYLE_TURNS = 40
"""Tuning games are cut short here, and judged by the ships that each side then owns."""
MEMORY = 0.85
"""The λ of TD(λ)."""


def turns(styles: list[Style], seed: int, game: int, limit: int) -> Iterator[Battle]:
    """One game between easy bots, yielded at the start of each turn and at its end."""
    variant = Variant.of("nanobots", PRESETS[game % len(PRESETS)], {"turn_limit": limit})
    state, stream = cast(Battle, variant.start()), Stream(seed, game)
    planners: dict[int, Planner] = {}
    while state.to_move != NOBODY:
        if (seat := state.to_move) == CHANCE:
            faces = legal_moves(state)
            state.play(faces[stream.below(len(faces))])
            continue
        if state.phase == CHOOSING:
            yield state
        if seat not in planners:
            planners[seat] = Planner(state, stream, tactics.EASY, styles[seat - 1], [])
        for move in planners[seat].plan(state):
            state.play(move)
    yield state


def reward(end: Battle, seat: int) -> float:
    """Best is a quick win. A draw is worth less than half, so that both sides press."""
    if not end.winners:
        return 0.3 + 0.6 * (owned(end, seat) / end.setup.ships - 1)
    return score(end, seat) * (1.2 - 0.3 * end.turn / STYLE_TURNS)


def tune_style(style: Style, games: int, seed: int, rate: float) -> Style:
    names = list(style.weights)
    latitudes = np.array([latitude(name) for name in names])
    centre = np.array([style.weights[name] for name in names])
    luck, centres = np.random.default_rng(seed), []

    def styled(weights: Any) -> Style:
        return Style(dict(zip(names, weights.tolist(), strict=True)))

    for first in range(0, games, BATCH):
        deviations = luck.standard_normal((BATCH, 2, len(names)))
        ends = [
            list(turns([styled(centre + latitudes * d) for d in pair], seed, game, STYLE_TURNS))[-1]
            for game, pair in enumerate(deviations, first)
        ]
        rewards = np.array([[reward(end, seat) for seat in (RED, BLUE)] for end in ends])
        advantages = (rewards - rewards.mean()) / (rewards.std() or 1)
        centre = centre + rate * latitudes * (deviations * advantages[..., None]).mean((0, 1))
        centres.append(centre)
        decided = np.mean([bool(end.winners) for end in ends])
        print(f"{first + BATCH} games; {decided:.0%} of the last {BATCH} were won", flush=True)
    return styled(np.mean(centres[len(centres) * 3 // 4 :], axis=0))


def fit_evaluation(style: Style, games: int, seed: int) -> list[float]:
    stream, played = Stream(seed), []
    for game in range(games):
        rows = []
        for state in turns([style.varied(stream, 0.7) for _ in range(2)], seed, game, 80):
            if state.to_move != NOBODY:
                rows.append(list(features(state)))
                last = state.on_turn
        played.append((np.array(rows), score(state, last)))
    inputs = np.concatenate([positions for positions, _ in played])
    weights = np.zeros(inputs.shape[1])
    for _ in range(12):
        labels = np.concatenate([_labels(expit(rows @ weights), end) for rows, end in played])
        weights = minimize(_loss, weights, (inputs, labels), "L-BFGS-B", jac=True).x
    print(f"{len(inputs)} positions")
    return cast(list[float], weights.tolist())


def _labels(estimates: Any, result: float) -> list[float]:
    """For the seat on turn in each position. `result` is for the seat that had the last turn."""
    labels = [result]
    for estimate in estimates[:0:-1]:
        labels.append(1 - (MEMORY * labels[-1] + (1 - MEMORY) * estimate))
    return labels[::-1]


def _loss(weights: Any, inputs: Any, labels: Any) -> tuple[float, Any]:
    odds, ridge = inputs @ weights, 0.1
    loss = np.sum(np.logaddexp(0, odds) - labels * odds) + ridge * weights @ weights / 2
    return loss, inputs.T @ (expit(odds) - labels) + ridge * weights


def _rounded(names: Any, weights: Any) -> dict[str, float]:
    return {name: round(weight, 3) for name, weight in zip(names, weights, strict=False)}


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["style", "evaluation"])
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rate", type=float, default=1.0, help="the size of the style's steps")
    parser.add_argument("--file", type=Path, default=tactics.WEIGHTS_FILE)
    given = parser.parse_args(arguments)
    tables = tomllib.loads(given.file.read_text(encoding="utf-8"))
    style = Style(tables["style"])
    if given.part == "style":
        weights = tune_style(style, given.games, given.seed, given.rate).weights
        tables["style"] = _rounded(weights, weights.values())
    else:
        fitted = fit_evaluation(style, given.games, given.seed)
        tables["on_turn"] = _rounded(TRAITS, fitted)
        tables["waiting"] = _rounded(TRAITS, fitted[len(TRAITS) :])
        tables["tempo"] = round(fitted[-1], 3)
    heading = "# Written by `./run nanobots_tuning`, which starts from the style that is here.\n"
    given.file.write_text(heading + tomli_w.dumps(tables), encoding="utf-8")


if __name__ == "__main__":
    main()
