"""Recompute the solved ICBM Attack presets that ship with the game.

Name presets to recompute those alone. All of them take about 13 minutes and up to 3.1 GB.
Finished layouts wait in the cache, so a run that is interrupted goes on where it stopped.
"""

import json
import sys
from typing import Any, cast

import wartable
from wartable.cli.progress import progress_bar
from wartable.engine import Game
from wartable.engine.files.textfiles import write_whole
from wartable.games.icbm import PRESETS
from wartable.games.icbm.rules.game import Attack
from wartable.games.icbm.solver.answer import describe
from wartable.games.icbm.solver.bounds import layout_bounds
from wartable.games.icbm.solver.cache import SHIPPED
from wartable.games.icbm.solver.induction import EXACT


def recompute(game: Game) -> dict[str, Any]:
    state = cast(Attack, game.state)
    with progress_bar() as progress:
        layouts = describe(layout_bounds(state, progress, EXACT))
    return {"options": dict(state.scenario.options), "layouts": layouts}


def main(presets: list[str]) -> None:
    for preset in presets or PRESETS:
        table = recompute(wartable.new_game("icbm", preset))
        print(preset, table["layouts"][0], flush=True)
        tables = {**json.loads(SHIPPED.read_text(encoding="utf-8")), preset: table}
        write_whole(SHIPPED, json.dumps(tables, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
