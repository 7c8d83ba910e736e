"""A user's own bot, named as `file.py:Class` or `module:Class`.

Loading one runs its code, so the table never imports this module.
"""

import sys
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

from wartable.bots.roster import find_bot
from wartable.engine import Bot, BotMaker, Entry, WartableError
from wartable.engine.errors import unknown
from wartable.engine.files.textfiles import decode


def load_bot(entry: Entry, bot: str | BotMaker) -> BotMaker:
    """One of the game's bots by name, a user's bot by its address, or a Bot class as it is."""
    if not isinstance(bot, str):
        return bot
    source, colon, name = bot.strip().rpartition(":")
    if _is_file(name):
        raise WartableError(f"name the bot's class too, as in {bot.strip()}:MyBot")
    if not colon:
        return find_bot(entry, bot)
    source, name = source.strip(), name.strip()
    try:
        module = (
            _run_file(Path(source).expanduser().resolve()) if _is_file(source) else _import(source)
        )
    except (Exception, SystemExit) as error:
        raise WartableError(f"cannot load a bot from {source}: {_reason(error)}") from error
    classes = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Bot) and value is not Bot
    }
    if name not in classes:
        raise WartableError(f"{source}: {unknown('subclass of wartable.Bot', name, classes)}")
    if classes[name].choose is Bot.choose:
        raise WartableError(f"{source}: {name} must define choose(self, view)")
    return classes[name]


def _is_file(source: str) -> bool:
    return source.lower().endswith(".py")


def _reason(error: BaseException) -> str:
    steps = extract_tb(error.__traceback__)
    lines = [step.lineno for step in steps if step.name == "<module>"]
    if isinstance(error, OSError) and not lines:
        return str(error.strerror).lower()
    return f"{type(error).__name__}: {error}" + (f" (line {lines[0]})" if lines else "")


def _search_in(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def _import(name: str) -> ModuleType:
    _search_in(Path.cwd())
    return import_module(name)


def _run_file(path: Path) -> ModuleType:
    return _run(path, path.read_bytes())


@cache
def _run(path: Path, saved: bytes) -> ModuleType:
    """A file runs once, and again when it is edited. It may import the files beside it."""
    name = f"wartable_bot_{sha256(bytes(path)).hexdigest()[:12]}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    _search_in(path.parent)
    exec(compile(decode(saved).removeprefix("\ufeff"), path, "exec"), vars(module))
    return module
