"""Train the Nanobots bots' value network and styles by self-play, and write their learnt.json.

Each generation plays games between small searches, and then fits the network to all the recent
positions by TD(λ). A position's label blends the lead in ships with the value of the next position,
so it fades over a dozen turns. Each style moves towards the moods that drafted the chosen turns.
The result is kept only if it outscores a league of the starting point and the earlier generations.
"""

import argparse
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from tools.games.nanobots_games import match
from wartable.engine import CHANCE, Stream, Variant
from wartable.engine.state import legal_moves
from wartable.games.nanobots.planning.draft import begin
from wartable.games.nanobots.rules.game import Battle
from wartable.games.nanobots.rules.position import CHOOSING, DOCKING, IN_PLAY, OVER
from wartable.games.nanobots.tactics import PlanningBot
from wartable.games.nanobots.tactics.evaluation import MOST
from wartable.games.nanobots.tactics.features import NAMES
from wartable.games.nanobots.tactics.knowledge import FILE, Knowledge
from wartable.games.nanobots.tactics.levels import LADDER, Level
from wartable.games.nanobots.tactics.onboarding import choose_value
from wartable.games.nanobots.tactics.planner import Planner
from wartable.games.nanobots.tactics.search import Candidate, TurnSearch
from wartable.games.nanobots.tactics.style import latitude

Array = NDArray[np.float64]

VARIANTS: tuple[tuple[str, dict[str, Any]], ...] = (
    *[("standard", {})] * 6,
    *[("decisive", {})] * 5,
    ("decisive", {"centre": 5}),
    ("decisive", {"centre": 7, "head_start": 0}),
    *[("skirmish", {})] * 3,
    ("standard", {"radius": 7, "grace": 2}),
    ("flank", {}),
    ("boosted", {"radius": 8, "ships": 12}),
    ("siege", {"radius": 8, "ships": 18}),
)
LEVEL = Level(drafts=12, trials=400, parries=1)
MOST_TURNS = 28
EXPLORING = 0.12
FADING, MEMORY = 0.92, 0.6
"""The discount for each turn, and the λ of TD(λ)."""
HIDDEN = 32
LEAD = NAMES.index("lead")


@dataclass
class Line:
    """Positions in a row, each at the start of a turn. The last one is not labelled."""

    rows: list[list[float]] = field(default_factory=list)
    risks: list[float] = field(default_factory=list)

    def add(self, candidate: Candidate) -> None:
        row = list(candidate.appraisal.row)
        self.rows.append(row or [0.0] * len(NAMES))
        self.risks.append(candidate.appraisal.risk() if row else 1.0)

    def end(self, result: float) -> None:
        """For the seat whose turn would have come next: 1 if it has won, and -1 if it has lost."""
        self.rows.append([0.0] * len(NAMES))
        self.risks.append(result)


def settle_value(state: Battle, stream: Stream) -> None:
    while state.phase < DOCKING:
        faces = legal_moves(state) if state.to_move == CHANCE else [choose_value(state)]
        state.play(faces[stream.below(len(faces))])


def opening(knowledge: Knowledge, stream: Stream) -> Battle:
    """Some games begin with uneven fleets, and some after a few careless turns."""
    state = cast(Battle, Variant.of("nanobots", *VARIANTS[stream.below(len(VARIANTS))]).start())
    if stream.below(5) < (2 if state.setup.centre else 3):
        odds = stream.below(state.setup.ships * 3 // 4)
        state.add_stock(IN_PLAY, 1, odds)
        state.add_stock(IN_PLAY, 2, -odds)
    for _ in range(stream.below(6) if stream.below(4) == 0 else 0):
        before = state.copy()
        settle_value(state, stream)
        for move in Planner(state, stream, LADDER["easy"], knowledge).plan():
            state.play(move)
        if state.phase != CHOOSING:
            return before
    return state


def play(knowledge: Knowledge, stream: Stream, chosen: list[Candidate]) -> list[Line]:
    """One game. A turn that explores starts a new line, and the old one ends on the best turn."""
    state, lines = opening(knowledge, stream), [Line()]
    for _ in range(MOST_TURNS):
        settle_value(state, stream)
        if Planner(state, stream, LEVEL, knowledge).win():
            lines[-1].end(-1.0)
            break
        search = TurnSearch(begin(state), stream, LEVEL, knowledge)
        turn = search.best()
        if turn.draft.now.phase == OVER:
            lines[-1].end(-1.0 if turn.draft.is_won() else 1.0)
            break
        if not search.campaign:
            chosen.append(turn)
        lines[-1].add(turn)
        other = search.field[stream.below(len(search.field))]
        if stream.fraction() < EXPLORING and len(other.appraisal.row) > 0 and other is not turn:
            turn = other
            lines.append(Line())
            lines[-1].add(turn)
        if turn.appraisal.risk() == 1:
            break
        state = turn.draft.now.copy()
    return [line for line in lines if len(line.rows) > 1]


class Learner:
    """The network in numpy, with Adam."""

    def __init__(self, knowledge: Knowledge, seed: int) -> None:
        self.luck = np.random.default_rng(seed)
        fresh = self.luck.normal(0, 0.15, (HIDDEN, len(NAMES) + 2)) * [*[1] * len(NAMES), 1, 0.1]
        self.direct = np.array(knowledge.direct)
        self.hidden = np.array(knowledge.hidden) if knowledge.hidden else fresh

    def _forward(self, inputs: Array) -> tuple[Array, Array]:
        units = np.maximum(inputs @ self.hidden[:, :-1].T, 0)
        return units, inputs @ self.direct + units @ self.hidden[:, -1]

    def fit(self, lines: list[Line], sweeps: int) -> float:
        """Gives the root mean square error of the last sweep."""
        inputs = np.array([[*row, 1.0] for line in lines for row in line.rows])
        risks = np.array([risk for line in lines for risk in line.risks])
        last = np.zeros(len(risks), bool)
        last[np.cumsum([len(line.rows) for line in lines]) - 1] = True
        weights = [self.direct, self.hidden]
        means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
        steps, labelled, error = 0, np.flatnonzero(~last & (risks == 0)), 0.0
        for sweep in range(sweeps):
            labels = self._labels(inputs, risks, last)
            rate, error = 0.004 * (1.05 - sweep / sweeps), 0.0
            for batch in np.array_split(self.luck.permutation(labelled), len(labelled) // 256 + 1):
                squared, slopes = self._slopes(inputs[batch], labels[batch])
                steps, error = steps + 1, error + squared
                for index, slope in enumerate(slopes):
                    weight, mean, square = weights[index], means[index], squares[index]
                    mean += 0.1 * (slope - mean)
                    square += 0.01 * (slope**2 - square)
                    weight -= rate * mean / (np.sqrt(square / (1 - 0.99**steps)) + 1e-6)
        return float(np.sqrt(error / max(1, len(labelled))))

    def _labels(self, inputs: Array, risks: Array, last: NDArray[np.bool_]) -> Array:
        total = self._forward(inputs)[1]
        values = MOST * total / np.sqrt(1 + total**2)
        values = np.where(risks < 0, -1.0, values + risks * (1 - values))
        lead = 0.7 * np.tanh(inputs[:, LEAD])
        labels = values
        for _ in range(12):
            next_value = np.roll((1 - MEMORY) * values + MEMORY * labels, -1)
            labels = np.where(last, values, (1 - FADING) * lead - FADING * next_value)
        return labels

    def _slopes(self, inputs: Array, labels: Array) -> tuple[float, list[Array]]:
        units, total = self._forward(inputs)
        errors = MOST * total / np.sqrt(1 + total**2) - labels
        slope = errors / np.sqrt(1 + total**2) / max(1, len(labels))
        inner = ((units > 0) * np.outer(slope, self.hidden[:, -1])).T @ inputs
        hidden = np.column_stack([inner, slope @ units]) + 1e-4 * self.hidden
        return float(errors @ errors), [slope @ inputs + 2e-5 * self.direct, hidden]


def adapt_styles(knowledge: Knowledge, chosen: list[Candidate]) -> list[dict[str, float]]:
    styles = []
    for index, style in enumerate(knowledge.styles):
        moods = [turn.mood.weights for turn in chosen if turn.style == index]
        moved = {}
        for name, weight in style.items():
            drift = sum(mood[name] - weight for mood in moods) / (len(moods) + 200)
            most = 0.5 * latitude(name)
            moved[name] = round(weight + min(max(3 * drift, -most), most), 3)
        styles.append(moved)
    return styles


def league_score(knowledge: Knowledge, league: list[Knowledge], games: int, seed: int) -> float:
    def maker(known: Knowledge) -> Any:
        return lambda stream: PlanningBot(stream, LEVEL, known)

    presets, limit = ("skirmish", "decisive"), {"turn_limit": 60}
    variants = [Variant.of("nanobots", preset, limit) for preset in presets]
    results = [
        result.score
        for rival in league
        for variant in variants
        for result in match(variant, maker(knowledge), maker(rival), games, seed)
    ]
    return sum(results) / len(results)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=10)
    parser.add_argument("--games", type=int, default=250, help="in each generation")
    parser.add_argument("--league-games", type=int, default=16, help="for each rival and variant")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, default=FILE, help="what to go on from")
    parser.add_argument("--out", type=Path, default=FILE)
    given = parser.parse_args(arguments)
    history = [Knowledge.read(given.start)]
    learner, generations = Learner(history[0], given.seed), list[list[Line]]()
    for generation in range(given.generations):
        chosen: list[Candidate] = []
        streams = (Stream(given.seed, game, generation) for game in range(given.games))
        generations.append([line for each in streams for line in play(history[-1], each, chosen)])
        recent = generations[len(generations) // 3 :]
        error = learner.fit([line for lines in recent for line in lines], sweeps=20)
        learnt = replace(
            history[-1],
            styles=adapt_styles(history[-1], chosen),
            direct=learner.direct.round(4).tolist(),
            hidden=learner.hidden.round(4).tolist(),
        )
        history.append(learnt)
        print(f"Generation {generation + 1}: {len(chosen)} turns, error {error:.3f}", flush=True)
    league = [history[0], history[len(history) // 3]]
    score = league_score(history[-1], league, given.league_games, given.seed)
    print(f"It scores {score:.0%} against the league, and is {'kept' if score >= 0.5 else 'not'}.")
    if score >= 0.5:
        history[-1].write(given.out)


if __name__ == "__main__":
    main()
