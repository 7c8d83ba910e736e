"""The table's dice come from `secrets`, so there is no seed to leak. A daily game's do not."""

import secrets
from datetime import date
from hashlib import sha256

from wartable.engine import Entry, State, Variant, WartableError
from wartable.engine.state import legal_moves


def roll(variant: Variant, state: State, scripted: str | None) -> int:
    """A result for the awaited die: the scripted one, if there is one and this die has it."""
    faces = legal_moves(state)
    face = variant.numbers.get(scripted or "")
    return face if face is not None and face in faces else secrets.choice(faces)


def daily_variant(entry: Entry, day: date) -> Variant:
    presets = entry.hooks.daily.PRESETS
    if not presets:
        raise WartableError(f"{entry.title} has no daily game")
    return Variant.of(entry, presets[(day.toordinal() - 1) % len(presets)])  # Day 1 was a Monday.


def daily_roll(entry: Entry, day: str, state: State, rolled: int) -> int:
    """The result that everyone gets for the awaited die on that day. `rolled` dice came before it.

    Anyone can work these out, which gains them nothing: a daily game is scored on its decisions.
    """
    name_die, faces = entry.hooks.daily.name_die, legal_moves(state)
    name = f"{entry.name} {day} {name_die(state) if name_die else rolled}"
    return faces[int.from_bytes(sha256(name.encode()).digest()) % len(faces)]
