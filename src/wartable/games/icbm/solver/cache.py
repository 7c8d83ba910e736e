"""Answers that are kept: those that ship for the presets, and the rest in the user's cache."""

import hashlib
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, TypeVar, cast

from platformdirs import user_cache_path

from wartable.engine import Options, WartableError
from wartable.engine.files.textfiles import write_whole

SHIPPED: Final = Path(__file__).with_name("presets.json")
_VERSION: Final = 1
"""Raise it when the rules or the methods change, so that older answers are left unread."""

T = TypeVar("T")


def shipped(options: Options) -> list[dict[str, Any]] | None:
    """The bounds of each layout, if these are the options of a preset."""
    presets = json.loads(SHIPPED.read_text(encoding="utf-8")).values()
    return next((preset["layouts"] for preset in presets if options == preset["options"]), None)


def remembered(question: Mapping[str, Any], answer: Callable[[], T]) -> T:
    """The answer, in JSON values, from the cache if it is there and whole.

    A cache that is damaged or cannot be written costs only the time to answer again.
    """
    name = _digest([_VERSION, question])
    path = user_cache_path("wartable", appauthor=False) / "icbm" / f"{name}.json"
    with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        kept = json.loads(path.read_bytes())
        if kept["digest"] == _digest([name, kept["answer"]]):
            return cast(T, kept["answer"])
    found = answer()
    with suppress(OSError, WartableError):
        path.parent.mkdir(parents=True, exist_ok=True)
        kept = {"question": question, "answer": found, "digest": _digest([name, found])}
        write_whole(path, json.dumps(kept))
    return found


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]
