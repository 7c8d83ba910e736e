"""Audit small games with planted flaws, and their mended twins, on many seeds.

It counts how often the planted flaw leads the findings and gets a fix, and how often a sound game
gets any finding at all. It fails if that is more than once in 20 runs.
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from tools.trials.planted_games import PLANTED, SOUND
from wartable import lab
from wartable.lab.auditing.evidence import rate_of

MOST_FALSE = 1 / 20


class Run(NamedTuple):
    kinds: list[str]
    fix: Mapping[str, object]
    """The fix of the worst finding."""
    seconds: float


def audit(name: str, quick: bool, seed: int) -> Run:
    began = time.process_time()
    variant = SOUND[name] if name in SOUND else PLANTED[name].variant
    flaws = lab.audit(variant, quick=quick, seed=seed, jobs=1).flaws
    fix = dict(flaws[0].fix or {}) if flaws else {}
    return Run([each.kind for each in flaws], fix, time.process_time() - began)


def trial(
    names: list[str], seeds: range, quick: bool, each: Callable[..., Iterable[Run]] = map
) -> tuple[int, int]:
    """Print a line for each game. Gives the runs on sound games with a finding, and all of them."""
    false = sound = 0
    for name in names:
        runs = list(each(partial(audit, name, quick), seeds))
        if name in SOUND:
            wrong = [run.kinds for run in runs if run.kinds]
            false, sound = false + len(wrong), sound + len(runs)
            result = f"sound: a finding in {len(wrong)} of {len(runs)} {wrong or ''}"
        else:
            kind, _, option = PLANTED[name]
            led = [run for run in runs if run.kinds[:1] == [kind]]
            fixed = sum(option in run.fix for run in led)
            result = f"{kind}: leads in {len(led)} of {len(runs)}, fixed by {option} in {fixed}"
            result += f", such as {runs[0].kinds} {runs[0].fix}"
        seconds = sum(run.seconds for run in runs) / len(runs)
        print(f"{name:26}{seconds:5.1f} s  {result}", flush=True)
    return false, sound


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="planted, sound, or games by name; by default all")
    parser.add_argument("--runs", type=int, default=20, help="seeds for each game")
    parser.add_argument("--seed", type=int, default=1000, help="the first seed")
    parser.add_argument("--full", action="store_true", help="the full audit, not the quick one")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    asked = parser.parse_args()
    groups = {"planted": list(PLANTED), "sound": list(SOUND)}
    names = [name for word in asked.games or groups for name in groups.get(word, [word])]
    if unknown := [name for name in names if name not in PLANTED and name not in SOUND]:
        parser.error(f"no game is called {unknown[0]}; they are {', '.join([*PLANTED, *SOUND])}")
    seeds = range(asked.seed, asked.seed + 10 * asked.runs, 10)  # fixes take the seeds between
    with ProcessPoolExecutor(asked.jobs) as pool:
        false, sound = trial(names, seeds, not asked.full, pool.map)
    if sound:
        rate = rate_of(false, sound)
        print(f"False findings: {false} of {sound} runs ({rate.low:.1%} to {rate.high:.1%}).")
        sys.exit(false > MOST_FALSE * sound)


if __name__ == "__main__":
    main()
