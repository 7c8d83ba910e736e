"""Tune the Nanobots bots by self-play, and write their weights.toml.

`styles` is an evolution strategy. In each trial both sides play random variations on the calm
style, until the one that began with more ships turns to a variation on the assault. Each style
then moves towards the variations that did well. `evaluation` fits the logistic model to the
positions of games, each labelled with a blend of what came next (TD(λ)).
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
from wartable.games.nanobots.rules.game import Battle
from wartable.games.nanobots.rules.geometry import BLUE, RED
from wartable.games.nanobots.rules.position import CHOOSING, IN_PLAY, OUT_OF_PLAY
from wartable.games.nanobots.tactics.doctrine import Doctrine
from wartable.games.nanobots.tactics.evaluation import TRAITS, features
from wartable.games.nanobots.tactics.planner import Planner
from wartable.games.nanobots.tactics.style import Style, latitude

PRESETS = ("standard", "standard", "siege", "boosted", "standard", "flank", "skirmish")
BATCH = 42
CALM_TURNS = 12
ASSAULT_TURNS = 10
JUDGED_TURN = 32
JUDGED_ODDS = 7.0
"""Before it turns into a race, a game is stopped and judged by each side's share of the ships."""
MEMORY = 0.75
"""The λ of TD(λ)."""
_WORTH = dict.fromkeys(TRAITS[: TRAITS.index("out_of_play") + 1], 1.75) | {"core": 4.0}
PRIOR = np.array([side * _WORTH.get(trait, 0) for side in (1, -1) for trait in TRAITS] + [0])
"""Where games say little: ships count as the judge counts them, and the core's nanobots more."""


def start(game: int) -> Battle:
    return cast(Battle, Variant.of("nanobots", PRESETS[game % len(PRESETS)], {}).start())


def play_turn(state: Battle, doctrines: list[Doctrine], stream: Stream) -> None:
    """Let greedy bots play on until another turn begins or the game ends."""
    turn = state.turn
    while state.to_move != NOBODY and (state.turn == turn or state.phase != CHOOSING):
        if state.to_move == CHANCE:
            faces = legal_moves(state)
            state.play(faces[stream.below(len(faces))])
            continue
        doctrine = doctrines[state.to_move - 1]
        for move in Planner(state, stream, tactics.GREEDY, doctrine).plan():
            state.play(move)


def share_of(state: Battle, seat: int) -> float:
    """Of all the ships in the game."""
    return int(state.active(seat) + state.stock(OUT_OF_PLAY, seat)) / int(2 * state.setup.ships)


def trial(red: Style, blue: Style, assault: Style, game: int, stream: Stream) -> list[float]:
    """The rewards of these three styles."""
    state = start(game)
    state.add_stock(IN_PLAY, RED, state.setup.ships // 5)
    state.add_stock(IN_PLAY, BLUE, -(state.setup.ships // 5))
    shares = []
    for style, turns in ((red, CALM_TURNS + 1), (assault, ASSAULT_TURNS)):
        for _ in range(turns):
            play_turn(state, [Doctrine(style, style), Doctrine(blue, blue)], stream)
        shares.append(score(state, RED) if state.winners else share_of(state, RED))
    result = score(state, RED) + 0.5 * shares[1]
    return [result + 3 * shares[0], -result - 3 * shares[0], result - shares[0]]


def tune_styles(doctrine: Doctrine, games: int, seed: int, rate: float) -> Iterator[Doctrine]:
    """After each batch, a running mean of where the search has been."""
    names = list(doctrine.calm.weights)
    latitudes = np.array([latitude(name) for name in names])
    centres = np.array([[s.weights[n] for n in names] for s in (doctrine.calm, doctrine.assault)])
    luck, stream, means = np.random.default_rng(seed), Stream(seed), centres

    def styled(weights: Any) -> Style:
        return Style(dict(zip(names, weights.tolist(), strict=True)))

    for played in range(BATCH, games + BATCH, BATCH):
        deviations = luck.standard_normal((BATCH, 3, len(names)))
        tried = [[*map(styled, weights)] for weights in centres[[0, 0, 1]] + latitudes * deviations]
        rewards = np.array([trial(a, b, c, game, stream) for game, (a, b, c) in enumerate(tried)])
        by_preset = rewards.reshape(-1, len(PRESETS), 3)
        gains = (by_preset - by_preset.mean(0)).reshape(-1, 3)
        red, blue, assault = (deviations * (gains / gains.std(0))[..., None]).mean(0)
        centres = centres + rate * latitudes * np.array([(red + blue) / 2, assault])
        means = means + 0.15 * (centres - means)
        print(f"{played} trials; the assault's reward is {rewards[:, 2].mean():.2f}", flush=True)
        yield Doctrine(styled(means[0]), styled(means[1]))


def fit_evaluation(doctrine: Doctrine, games: int, seed: int) -> list[float]:
    stream, played = Stream(seed), []
    for game in range(games):
        state, rows = start(game), []
        calm, assault = doctrine.calm, doctrine.assault
        sides = [Doctrine(calm.varied(stream, 0.7), assault.varied(stream, 0.7)) for _ in range(2)]
        sides = [side.careless() if stream.below(3) == 0 else side for side in sides]
        play_turn(state, sides, stream)
        while state.to_move != NOBODY and state.turn <= JUDGED_TURN:
            rows.append(list(features(state)))
            seat = state.on_turn
            play_turn(state, sides, stream)
        judged = expit(JUDGED_ODDS * (share_of(state, seat) - 0.5))
        played.append((np.array(rows), score(state, seat) if state.winners else judged))
    inputs = np.concatenate([positions for positions, _ in played])
    weights = np.zeros(inputs.shape[1])
    for _ in range(12):
        labels = np.concatenate([_labels(expit(rows @ weights), end) for rows, end in played])
        weights = minimize(_loss, weights, (inputs, labels), "L-BFGS-B", jac=True).x
    print(f"{len(inputs)} positions")
    return [float(weight) for weight in weights]


def _labels(estimates: Any, result: float) -> list[float]:
    """For the seat on turn in each position. `result` is for the seat that had the last turn."""
    labels = [result]
    for estimate in estimates[:0:-1]:
        labels.append(1 - (MEMORY * labels[-1] + (1 - MEMORY) * estimate))
    return labels[::-1]


def _loss(weights: Any, inputs: Any, labels: Any) -> tuple[float, Any]:
    odds, strayed = inputs @ weights, weights - PRIOR
    loss = np.sum(np.logaddexp(0, odds) - labels * odds) + strayed @ strayed / 2
    return loss, inputs.T @ (expit(odds) - labels) + strayed


def _rounded(names: Any, weights: Any) -> dict[str, float]:
    return {name: round(weight, 3) for name, weight in zip(names, weights, strict=False)}


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["styles", "evaluation"])
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rate", type=float, default=1.5, help="the size of the styles' steps")
    parser.add_argument("--file", type=Path, default=tactics.WEIGHTS_FILE)
    given = parser.parse_args(arguments)
    tables = tomllib.loads(given.file.read_text(encoding="utf-8"))
    doctrine = Doctrine(Style(tables["calm"]), Style(tables["assault"]))

    def save() -> None:
        heading = "# Written by `./run nanobots_tuning`, which starts from the styles here.\n"
        given.file.write_text(heading + tomli_w.dumps(tables), encoding="utf-8")

    if given.part == "styles":
        for tuned in tune_styles(doctrine, given.games, given.seed, given.rate):
            for name, style in (("calm", tuned.calm), ("assault", tuned.assault)):
                tables[name] = _rounded(style.weights, style.weights.values())
            save()
    else:
        fitted = fit_evaluation(doctrine, given.games, given.seed)
        tables["on_turn"] = _rounded(TRAITS, fitted)
        tables["waiting"] = _rounded(TRAITS, fitted[len(TRAITS) :])
        tables["tempo"] = round(fitted[-1], 3)
        save()


if __name__ == "__main__":
    main()
