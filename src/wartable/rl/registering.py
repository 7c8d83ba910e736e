"""Registering the catalogue with a library."""

from collections.abc import Callable
from warnings import warn

from wartable.engine import Entry, catalogue


def register_each(register: Callable[[Entry], None]) -> None:
    """A game from outside that is broken is left out with a warning, so that the rest work."""
    for entry in catalogue():
        try:
            register(entry)
        except Exception as error:
            warn(f"the game {entry.name} could not be registered: {error!r}", stacklevel=2)
