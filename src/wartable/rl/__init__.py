"""Every game in the catalogue for PettingZoo, Gymnasium and OpenSpiel.

Importing this package registers the Gymnasium environments, and importing `wartable.rl.spiel`
registers the OpenSpiel games.
"""

from importlib.util import find_spec

from wartable.engine.errors import missing_extra

if not all(map(find_spec, ("gymnasium", "pettingzoo"))):
    raise ModuleNotFoundError(missing_extra("rl", "wartable.rl"))

from wartable.rl.episode import observe
from wartable.rl.gym import register
from wartable.rl.registering import register_each
from wartable.rl.zoo import env

register_each(register)

__all__ = ["env", "observe"]
