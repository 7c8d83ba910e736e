"""What happened, told to each viewer: for animation, the log and a bot's memory.

Rules know nothing of events, so a playout pays nothing for them. A game's `story.narrate(before,
move, after)` works them out by comparing two positions, and only when somebody asks.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from wartable.engine.state import CHANCE, State, legal_moves
from wartable.engine.variant import Variant

_OWN_KEYS = frozenset({"kind", "text", "frame"})  # the table adds `frame`


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened. `facts` holds JSON values; `text` is a whole sentence."""

    kind: str
    text: str
    facts: dict[str, Any] = field(default_factory=dict)
    only: int | None = None
    """The one seat that is told, for a secret."""

    def to_json(self) -> dict[str, Any]:
        """The event with its facts beside `kind` and `text`.

        If a fact is named like a key of the event's own, it stands only in `facts`, which then
        holds every fact.
        """
        told = {"kind": self.kind, "text": self.text}
        if _OWN_KEYS.isdisjoint(self.facts):
            return told | self.facts
        plain = {name: fact for name, fact in self.facts.items() if name not in _OWN_KEYS}
        return told | plain | {"facts": self.facts}


class Chronicle:
    """The events of a growing list of moves, narrated on demand and once."""

    def __init__(
        self,
        variant: Variant,
        moves: list[int],
        start: State | None = None,
        prologue: Sequence[Event] = (),
        origin: Callable[[], State] | None = None,
    ) -> None:
        """The moves follow `start`, if that is not the beginning; `prologue` led up to it.

        `origin` makes that start again, for a pickle, which cannot hold a compiled state.
        """
        self._origin = origin or variant.start
        self._variant = variant
        self._moves = moves
        self._state = start
        self._prologue = prologue
        self._told: list[list[Event]] = []
        self._heard: dict[int, _Hearing] = {}

    def fork(self, moves: list[int]) -> "Chronicle":
        """A chronicle for a copy of the moves, which keeps what is narrated already."""
        twin = Chronicle(self._variant, moves, self._state, self._prologue, self._origin)
        twin._told = self._told.copy()
        return twin

    def replay(self, played: int) -> State:
        """A new state, after this many of the moves."""
        state = self._origin()
        for move in self._moves[:played]:
            state.play(move)
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        return Chronicle, (self._variant, self._moves, None, self._prologue, self._origin)

    def told(self, index: int, viewer: int) -> list[Event]:
        """What the move at `index` told this viewer, which may be nothing."""
        self._narrate(index + 1)
        return [event for event in self._told[index] if event.only in (None, viewer)]

    def history(self, viewer: int, played: int) -> tuple[Event, ...]:
        """All that the first `played` moves told this viewer."""
        if viewer not in self._heard:
            known = [event for event in self._prologue if event.only in (None, viewer)]
            self._heard[viewer] = _Hearing(0, known, [-1] * len(known))
        hearing = self._heard[viewer]
        while hearing.played < played:
            for event in self.told(hearing.played, viewer):
                hearing.events.append(event)
                hearing.causes.append(hearing.played)
            hearing.played += 1
        return tuple(hearing.events[: bisect_left(hearing.causes, played)])

    def _narrate(self, played: int) -> None:
        if len(self._told) >= played:
            return
        narrate = narrator(self._variant)
        before = self._state or self._origin()
        for move in self._moves[len(self._told) : played]:
            after = before.copy()
            after.play(move)
            self._told.append(narrate(before, move, after))
            self._state = before = after


def narrator(variant: Variant) -> Callable[[State, int, State], list[Event]]:
    """The game's `story.narrate`, or one that only names each move."""
    entry = variant.entry

    def plainly(before: State, move: int, after: State) -> list[Event]:
        spelt = variant.vocabulary[move]
        if before.to_move == CHANCE:
            return [Event("chance", f"Chance gives {spelt}.", {"move": spelt})]
        name = entry.seat_name(before.to_move)
        return [Event("move", f"{name} plays {spelt}.", {"seat": before.to_move, "move": spelt})]

    def discreetly(before: State, move: int, after: State) -> list[Event]:
        """With secrets, a move is named only to its maker and to those whose board shows it."""
        (named,) = plainly(before, move, after)
        knowing = _who_can_tell(variant, before, move, after)
        if len(knowing) > before.seats:
            return [named]
        mover = "Chance" if before.to_move == CHANCE else entry.seat_name(before.to_move)
        told = [replace(named, only=seat) for seat in knowing if seat]
        return [Event("secret", f"{mover} moves in secret."), *told]

    return entry.hooks.story.narrate or (discreetly if entry.has_secrets else plainly)


def _who_can_tell(variant: Variant, before: State, move: int, after: State) -> list[int]:
    """The viewers, from 0 for a spectator, for whom no other move would give the same board."""
    others = []
    for other in set(legal_moves(before)) - {move}:
        others.append(before.copy())
        others[-1].play(other)
    board = variant.entry.hooks.view.board
    others = [other for other in others if other.snapshot() != after.snapshot()]
    return [
        viewer
        for viewer in range(before.seats + 1)
        if viewer == before.to_move != CHANCE
        or board(after, viewer) not in (board(other, viewer) for other in others)
    ]


@dataclass
class _Hearing:
    played: int
    events: list[Event]
    causes: list[int]
