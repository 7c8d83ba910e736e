"""A user's own bot, named as `file.py:Class` or `module:Class`.

Loading one runs its code, so the table never imports this module.
"""

import sys
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from wartable.bots.roster import find_bot
from wartable.engine import Bot, BotMaker, Entry, WartableError
from wartable.engine.errors import quote, unknown


def load_bot(entry: Entry, bot: str | BotMaker) -> BotMaker:
    """One of the game's bots by name, a user's bot by its address, or a Bot class as it is."""
    if not isinstance(bot, str):
        return bot
    source, colon, name = bot.strip().rpartition(":")
    if not colon:
        if name.endswith(".py"):
            raise WartableError(f"name the bot's class too, as in {name}:MyBot")
        return find_bot(entry, bot)
    load: Callable[[str], ModuleType] = _run_file if source.endswith(".py") else _import
    try:
        module = load(source)
    except Exception as error:
        reason = f"{type(error).__name__}: {error}"
        raise WartableError(f"cannot load the bot {quote(bot)}: {reason}") from error
    classes = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Bot) and value is not Bot
    }
    if name not in classes:
        raise WartableError(f"{source}: {unknown('subclass of wartable.Bot', name, classes)}")
    return classes[name]


def _import(name: str) -> ModuleType:
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    return import_module(name)


def _run_file(path: str) -> ModuleType:
    return _run_once(Path(path).expanduser().resolve())


@cache
def _run_once(path: Path) -> ModuleType:
    name = f"wartable_bot_{sha256(bytes(path)).hexdigest()[:12]}"
    spec = spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError(f"{path} is not a Python file")
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
