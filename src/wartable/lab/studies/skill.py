"""How much skill matters: each level of bot plays against the level below it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil
from typing import Any

from wartable.bots import levels
from wartable.engine.survey import is_one_side
from wartable.engine.words import listed
from wartable.lab.running.batch import Batch, Player
from wartable.lab.running.job import Job
from wartable.lab.running.runner import Runner
from wartable.lab.statistics.formatting import percent
from wartable.lab.statistics.intervals import clearly_apart
from wartable.lab.statistics.results import Results
from wartable.lab.studies.findings import say, stands_out
from wartable.lab.studies.study import Step

_FEWEST_GAMES, _MOST_GAMES = 24, 400


@dataclass(frozen=True)
class SkillMatch:
    """One bot against a table of weaker ones; in a solo game, alone."""

    results: Results
    bot: str
    against: str | None

    @property
    def measure(self) -> str:
        return f"score:{self.bot}" if self.against else "win"

    def to_json(self) -> dict[str, Any]:
        score = self.results[self.measure].to_json()
        return {"bot": self.bot, "against": self.against, "score": score}


def measure_skill(
    runner: Runner, batch: Batch, main: Results
) -> Iterator[tuple[tuple[SkillMatch, ...], Step]]:
    """The matches up to the batch's best level, with a fifth of its games on each."""
    seats, ladder = batch.variant.seats, levels(batch.variant.entry)
    has_rivals = not is_one_side(batch.variant)
    fifth = max(min(main.games, _FEWEST_GAMES), min(main.games // 5, _MOST_GAMES))
    top = max([1, *(ladder.index(name) for name in batch.names if name in ladder)])
    others = [bot for bot in dict.fromkeys(batch.bots) if bot not in ladder]
    tables: list[tuple[Player, ...]]
    if not has_rivals:
        tables = [(bot,) * seats for bot in (*ladder[: top + 1], *others)]
    else:
        duels = [*pairwise(ladder[: top + 1]), *((ladder[0], bot) for bot in others)]
        tables = [(better, *[worse] * (seats - 1)) for worse, better in duels]
    matches: tuple[SkillMatch, ...] = ()
    for at, bots in enumerate(tables):
        duel = replace(batch, bots=bots)
        # Random games cost next to nothing, so they get as many as the batch.
        games = main.games if bots == ladder[:1] else seats * ceil(fifth / seats)
        results = main
        if duel != batch:
            for totals in runner.play(Job((duel,)), 0, games, rows=False):
                yield matches, Step("Measuring skill", at + totals.games / games, len(tables))
            results = Results.of(duel, totals.tallies[0])
        matches += (SkillMatch(results, duel.names[0], duel.names[1] if has_rivals else None),)
    yield matches, Step("Measuring skill", 1, 1)


def describe_skill(matches: tuple[SkillMatch, ...]) -> list[str]:
    if not matches:
        return []
    scores = [match.results[match.measure] for match in matches]
    said = [(match, say(match.results, match.measure)) for match in matches]
    if matches[0].against is None:
        matters = any(
            s.value > scores[0].value and clearly_apart(s, scores[0], len(scores) - 1)
            for s in scores
        )
        evidence = listed([f"{match.bot} wins {score}" for match, score in said])
    else:
        fair = 1 / matches[0].results.variant.seats
        matters = any(s.value > fair and stands_out(s, fair, len(scores)) for s in scores)
        duels = listed(
            [f"{match.bot} scores {score} against {match.against}" for match, score in said]
        )
        evidence = f"{duels}, where luck alone gives {percent(fair)}"
    return [f"{'Skill matters' if matters else 'Skill does not clearly show'}: {evidence}."]
