"""Recompute the sketches that ship for ICBM Attack's expert and coach. It takes a few seconds."""

from typing import Any, cast

import numpy as np

import wartable
from wartable.games.icbm import PRESETS
from wartable.games.icbm.rules.game import Attack
from wartable.games.icbm.solver.layouts import completions
from wartable.games.icbm.solver.limits import timetable_of
from wartable.games.icbm.solver.sketches import SHIPPED, Arrays, pack


def recompute(preset: str) -> Arrays:
    state = cast(Attack, wartable.new_game("icbm", preset).state)
    return pack(timetable_of(state.scenario), completions(state))


def main() -> None:
    arrays: dict[str, Any] = {}
    for preset in PRESETS:
        arrays |= recompute(preset)
    np.savez_compressed(SHIPPED, **arrays)
    print(f"{SHIPPED.name} has {SHIPPED.stat().st_size:,} bytes.")


if __name__ == "__main__":
    main()
