"""Numbers, lists and names as they stand in a sentence."""

import re
import unicodedata
from collections.abc import Sequence

_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def counted(count: int, noun: str, plural: str = "") -> str:
    """Such as "1 marker" or "3 cities"."""
    plural = plural or re.sub("(?<![aeiou])y$", "ie", noun) + "s"
    return f"{count:,} {noun if count == 1 else plural}"


def listed(words: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def tidy_name(name: str) -> str:
    """A name on one line, with nothing that could steer a terminal or reverse the text after it."""
    kept = (
        letter
        for letter in " ".join(name.split())
        if unicodedata.category(letter) not in ("Cc", "Cs") and letter not in _DIRECTION_OVERRIDES
    )
    return "".join(kept).strip()
