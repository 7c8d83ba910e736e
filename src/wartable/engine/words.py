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


def printable(text: object) -> str:
    """Text on one line, with escapes in place of all that could steer a terminal or hide text.

    The joiners that Persian and emoji need stay, and so do emoji newer than this Python.
    """
    return "".join(c if _is_harmless(c) else ascii(c)[1:-1] for c in str(text))


def _is_harmless(character: str) -> bool:
    return (
        character.isprintable()
        or character in "\u200c\u200d"
        or "\U000e0020" <= character <= "\U000e007f"  # the letters of a regional flag
        or unicodedata.category(character) in ("Zs", "Cn")
    )


def tidy_name(name: str) -> str:
    """A name on one line, with nothing that could steer a terminal or reverse the text after it."""
    kept = (
        letter
        for letter in " ".join(name.split())
        if unicodedata.category(letter) not in ("Cc", "Cs") and letter not in _DIRECTION_OVERRIDES
    )
    return "".join(kept).strip()
