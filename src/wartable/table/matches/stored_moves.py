"""Moves as they are stored, each with a mark: who was told of it, and whether it may be undone."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from wartable.engine import CHANCE, NOBODY, SPECTATOR, State, Variant
from wartable.engine.events import narrator

FINAL = 1
"""The bit of a mark that stops an undo."""


def told_bit(viewer: int) -> int:
    """The bit of a mark that says that this viewer was told of the move."""
    return 2 << viewer


@dataclass(frozen=True)
class Passage:
    """Moves that follow a match's `first` moves, in place of any that did. An undo has none."""

    first: int
    moves: tuple[str, ...]
    marks: tuple[int, ...]
    at: int


def write_passage(variant: Variant, state: State, first: int, moves: Sequence[int]) -> Passage:
    """Mark legal moves that follow `state`, the position after `first` moves."""
    everyone = told_bit(variant.seats + 1) - told_bit(SPECTATOR)
    state, marks = state.copy(), []
    for move in moves:
        if variant.entry.has_secrets:
            before = state.copy()
            state.play(move)
            marks.append(_mark_secrets(variant, before, move, state, everyone))
        else:
            marks.append(everyone | (FINAL if state.to_move == CHANCE else 0))
            state.play(move)
    spelt = tuple(variant.vocabulary[move] for move in moves)
    return Passage(first, spelt, tuple(marks), int(time.time()))


def _mark_secrets(variant: Variant, before: State, move: int, after: State, everyone: int) -> int:
    events = narrator(variant)(before, move, after)
    told = everyone if after.to_move == NOBODY else 0
    for event in events:
        told |= everyone if event.only is None else told_bit(event.only)
    for seat in (before.to_move, after.to_move):
        if seat > 0:
            told |= told_bit(seat)
    reveals = variant.entry.hooks.story.REVEALS
    # To ask the others for a secret choice back would tell them that there was one.
    closes_secret = told & told_bit(SPECTATOR) and any(event.only is not None for event in events)
    final = before.to_move == CHANCE or closes_secret or any(e.kind in reveals for e in events)
    return told | (FINAL if final else 0)
