"""The table's dice come from `secrets`, so there is no seed to leak."""

import secrets

from wartable.engine import State, Variant
from wartable.engine.state import legal_moves


def roll(variant: Variant, state: State, scripted: str | None) -> int:
    """A result for the awaited die: the scripted one, if there is one and this die has it."""
    faces = legal_moves(state)
    face = variant.numbers.get(scripted or "")
    return face if face is not None and face in faces else secrets.choice(faces)
