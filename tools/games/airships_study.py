"""The tables of docs/airships.md: the ladder, Crew policies, and changes of one option.

Each figure is one `wartable simulate`, given in per cent with its 95% interval.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise

from wartable.bots.roster import LEVELS
from wartable.lab import simulate
from wartable.lab.statistics.intervals import Estimate
from wartable.lab.studies.simulation import Simulation

Play = Callable[..., Simulation]
Rows = Iterator[list[str]]

RULES: dict[str, dict[str, object]] = {
    "standard": {},
    "hull": {"stalemate": "hull"},
    "decisive": {"preset": "decisive"},
}
CREW_POLICIES = {"DFN": "-dfn", "even": "", "ATK": "-atk"}
CHANGES: dict[str, list[object]] = {
    "size": [2, 6],
    "levels": [1, 6],
    "hull": [2, 3, 10],
    "max_items": [1, 20],
    "range": [1, 15],
    "diagonals": [True],
    "stalemate": ["hull"],
    "quiet_turns": [1000],
    "roll_when_full": [True],
    "wear": [True],
}


def percent(estimate: Estimate) -> str:
    return f"{100 * estimate.value:.1f} ({100 * estimate.low:.1f}-{100 * estimate.high:.1f})"


def one_against_three(play: Play, one: str, others: str) -> str:
    return percent(play([one, others, others, others])[f"bot:{one}"])


def ladder(play: Play) -> Rows:
    yield ["one", "against three", "wins"]
    for lower, upper in pairwise(LEVELS):
        yield [upper, lower, one_against_three(play, upper, lower)]


def crew(play: Play) -> Rows:
    yield ["bots", "one", *(f"against three {policy}" for policy in CREW_POLICIES)]
    for level in ("easy", "medium", "hunter"):
        bots = {policy: level + suffix for policy, suffix in CREW_POLICIES.items()}
        for policy, one in bots.items():
            wins = [
                "" if others == one else one_against_three(play, one, others)
                for others in bots.values()
            ]
            yield [level, policy, *wins]


def changes(play: Play) -> Rows:
    levels = ("easy", "medium", "medium-dfn")
    yield ["change", *(f"{level}: last ship" for level in levels)]
    for option, values in CHANGES.items():
        for value in values:
            studies = [play(level, **{option: value}) for level in levels]
            yield [f"{option}={value}", *(percent(study["ending:last_ship"]) for study in studies)]


TABLES = {"ladder": ladder, "crew": crew, "changes": changes}


def markdown(rows: Iterable[list[str]]) -> Iterator[str]:
    for number, row in enumerate(rows):
        yield f"| {' | '.join(row)} |"
        if number == 0:
            yield f"|{' --- |' * len(row)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--rules", choices=RULES, default="standard", help="hull: stalemate=hull")
    parser.add_argument("--games", type=int, default=200, help="for each figure")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    settings = {"games": asked.games, "seed": asked.seed, "jobs": asked.jobs, **RULES[asked.rules]}
    for line in markdown(TABLES[asked.table](partial(simulate, "airships", **settings))):
        print(line, flush=True)


if __name__ == "__main__":
    main()
