"""A digest of the code that decides how games come out.

Games that were played under other rules or by other bots must never be mixed in: not from a
checkpoint that is older than an edit, and not from a cluster's worker with another version.
"""

import sys
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import CodeType

from wartable.engine import BotMaker
from wartable.lab.running.batch import Batch

_DECIDING = (".py", ".toml", ".json")
"""Code, and data such as a bot's weights."""


def fingerprint(batches: Iterable[Batch]) -> str:
    packages = {"wartable.engine", "wartable.bots", "wartable.lab"}
    sources = set()
    for batch in batches:
        packages.add(batch.variant.entry.package)
        for bot, maker in zip(batch.bots, batch.makers(), strict=True):
            if not isinstance(bot, str):
                sources.add(_behaviour(maker))
            elif ":" in bot:
                sources.add(_text(Path(sys.modules[maker.__module__].__file__ or "")))
    for package in packages:
        sources.update(map(_text, _files(package)))
    return sha256(b"\0".join(sorted(sources))).hexdigest()[:16]


def _files(package: str) -> Iterator[Path]:
    module = import_module(package)
    if not hasattr(module, "__path__"):
        yield Path(module.__file__ or "")
    for folder in getattr(module, "__path__", []):
        yield from (path for path in Path(folder).rglob("*") if path.suffix in _DECIDING)


def _text(path: Path) -> bytes:
    return path.read_bytes().replace(b"\r\n", b"\n") if path.is_file() else b""


def _behaviour(maker: BotMaker) -> bytes:
    """A bot from a notebook has no file, so its compiled methods and plain fields stand in."""
    members = [maker, *(v for kind in getattr(maker, "__mro__", ()) for v in vars(kind).values())]
    parts = [_code(member.__code__) for member in members if hasattr(member, "__code__")]
    plain = [member for member in members if isinstance(member, int | float)]
    return repr((parts, plain)).encode()


def _code(code: CodeType) -> object:
    constants = [
        _code(each) if isinstance(each, CodeType) else each
        for each in code.co_consts
        if not isinstance(each, frozenset)
    ]
    return code.co_code, code.co_names, constants
