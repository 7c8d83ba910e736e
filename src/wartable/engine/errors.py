"""Refusals. Each has a stable code, and a message that is fit to show as it stands."""

from collections.abc import Iterable
from difflib import get_close_matches

from wartable.engine.words import printable

_LONGEST_QUOTE = 60


class WartableError(ValueError):
    """Bad input of any kind. The command line prints the message and exits with status 2."""

    code = "bad_input"


class OptionError(WartableError):
    """An unknown game, preset or option, or a value out of range. `key` says which."""

    code = "bad_option"

    def __init__(self, message: str, key: str = "") -> None:
        super().__init__(message)
        self.key = key


class NotationError(WartableError):
    """Text that is no move of this game."""

    code = "bad_notation"


class IllegalMoveError(WartableError):
    """A move that a rule forbids in this position. The message names the rule."""

    code = "illegal_move"


class RecordError(WartableError):
    """A record or variant file that cannot be read."""

    code = "bad_record"


class RecordWarning(UserWarning):
    """A record opens, but perhaps not as its author meant. The message says what to write."""


def quote(value: object) -> str:
    """A user's text made safe and short enough to stand in a one-line message."""
    text = str(value)
    shown = printable(text[:_LONGEST_QUOTE])
    return f'"{shown}..."' if len(text) > _LONGEST_QUOTE else f'"{shown}"'


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that `word` is most likely a slip for."""
    matches = get_close_matches(word[:_LONGEST_QUOTE], list(known), n=1, cutoff=cutoff)
    return matches[0] if matches else None


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """The message for a name that is not among the known ones, with a suggestion."""
    names = list(known)
    guess = nearest(word, names)
    if guess:
        return f'unknown {kind} {quote(word)}: did you mean "{guess}"?'
    choices = f"the choices are {', '.join(names)}" if names else "there are none to choose from"
    return f"unknown {kind} {quote(word)}: {choices}"


def too_new(version: object, newest: int) -> str:
    """The message for a file that a later release wrote."""
    return f"format {version} is newer than this Wartable reads ({newest}); upgrade Wartable"


def missing_extra(extra: str, wanted_by: str) -> str:
    """The message for an optional dependency that is not installed."""
    return (
        f"{wanted_by} needs Wartable's extra `{extra}`. "
        f'Install it from the Wartable checkout with: pip install ".[{extra}]"'
    )
