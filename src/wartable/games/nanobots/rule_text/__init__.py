"""What `rules.md` and `aid.md` need to describe a variant, whatever its board and ships."""

from typing import Any

from wartable.engine import Options
from wartable.engine.words import listed

from .. import ENTRY
from ..centre import scoring_spaces
from ..rules.game import start
from ..rules.geometry import BLUE, DOCKS, RED, board_of
from ..rules.pieces import FULL
from .diagrams import diagrams
from .ships import ship_table


def variables(options: Options) -> dict[str, Any]:
    board, fleet = board_of(options), ship_table(options)
    usual = {option.name: option.default for option in ENTRY.options}
    changed = [name for name in ("speed", "reach", "shots") if options[name] != usual[name]]
    red, blue = len(board.docks(RED)), len(board.docks(BLUE))
    mothership = [*board.outers(RED), *board.docks(RED)]
    return {
        "fleet": fleet,
        "house_ships": listed(changed) if changed else "",
        "empty_cells_are_steps": all(ship.speed == FULL - ship.size for ship in fleet),
        "core_can_fall": any(ship.hits_a_core for ship in fleet),
        "spaces": board.spaces,
        "centre_space": board.name(board.centre),
        "scoring_spaces": scoring_spaces(start(options)),
        "red_core": board.name(board.core(RED)),
        "blue_core": board.name(board.core(BLUE)),
        "red_docks": red,
        "blue_docks": blue,
        "all_docks": red == blue == DOCKS,
        "around_red": " ".join(map(board.name, mothership)),
        "examples": diagrams(options, fleet),
    }
