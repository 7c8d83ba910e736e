"""A match's history as it is stored in batches, and as each viewer counts it.

Frames and versions count only the moves that a viewer was told of, so no number gives a secret
away. Loading checks every move, so a rule that has changed since cannot silently change a match.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from wartable.engine import CHANCE, Variant, WartableError, find_entry
from wartable.engine.errors import quote
from wartable.engine.history import Draft, History, told_bit
from wartable.table.matches.settings import Settings
from wartable.table.matches.store import Batch

_MOVES_LOADED_AT_ONCE = 200


def stored_variant(settings: Settings) -> Variant:
    """The rules that a match was made with, whatever has become of its preset since.

    An option that is newer than the match has its default, which is how the game was without it.
    """
    entry = find_entry(settings.game)
    preset = settings.preset if settings.preset in entry.presets else None
    defaults = {option.name: option.default for option in entry.options}
    return Variant.of(entry, preset, defaults | settings.options)


class ViewerLog:
    """What one viewer has been told."""

    def __init__(self, created: int) -> None:
        self.moves = array("i")
        """The index of the move behind each frame, from frame 1."""
        self.version = 0
        self.rewinds = 0
        self.updated = created
        self.last_sent: tuple[int, int] | None = None
        """The version and the move that this seat last sent, to know a resend by."""

    def frames_before(self, index: int) -> int:
        return bisect_left(self.moves, index)


class MoveLog:
    """Its history changes only through `load` and `enter`."""

    def __init__(self, variant: Variant, created: int) -> None:
        self.history = History(variant)
        self.viewers = [ViewerLog(created) for _ in range(variant.seats + 1)]
        self.batches = 0
        self.rewinds = 0
        self.updated = created

    def load(self, batches: Sequence[Batch]) -> Iterator[None]:
        """Replay stored batches, yielding now and then. Raises if they do not fit the rules."""
        history, pause = self.history, _MOVES_LOADED_AT_ONCE
        for batch in batches:
            senders = self._begin(batch)
            for first in range(0, len(batch.moves), _MOVES_LOADED_AT_ONCE):
                part = slice(first, first + _MOVES_LOADED_AT_ONCE)
                try:
                    history.restore(batch.moves[part], batch.marks[part])
                except WartableError as error:
                    move = quote(batch.moves[len(history) - batch.first])
                    raise WartableError(f"move {len(history) + 1} ({move}): {error}") from None
                if len(history) >= pause:
                    pause = len(history) + _MOVES_LOADED_AT_ONCE
                    yield
            self._finish(batch, senders)
        if batches and not batches[-1].leads_to(history.state):
            raise WartableError(f"its {len(history)} moves now lead to a different position")

    def enter(self, batch: Batch, draft: Draft | None) -> None:
        """Follow a batch that has just been stored: the moves of a draft, or else an undo."""
        senders = self._begin(batch)
        if draft:
            self.history.commit(draft)
        self._finish(batch, senders)

    def _begin(self, batch: Batch) -> list[ViewerLog]:
        """Go back to where the batch starts, and give those who may have sent its first move."""
        history = self.history
        if batch.first < len(history):
            self._rewind(batch.first)
        if history.state.to_move != CHANCE:
            return [self.viewers[history.state.to_move]]
        if history.variant.entry.has_secrets:
            return [self.viewers[history.last_seat(len(history))]]
        return self.viewers

    def _finish(self, batch: Batch, senders: list[ViewerLog]) -> None:
        self.batches += 1
        self.updated = batch.at
        if not batch.moves:
            return
        for sender in senders:
            sender.last_sent = (sender.version, self.history.moves[batch.first])
        for number, viewer in enumerate(self.viewers):
            bit, marks = told_bit(number), enumerate(batch.marks, batch.first)
            if told := [index for index, mark in marks if mark & bit]:
                viewer.moves.extend(told)
                viewer.version += len(told)
                viewer.updated = batch.at

    def _rewind(self, kept: int) -> None:
        self.history.rewind(kept)
        self.rewinds += 1
        for viewer in self.viewers:
            if viewer.moves and viewer.moves[-1] >= kept:
                del viewer.moves[viewer.frames_before(kept) :]
                viewer.version += 1
                viewer.rewinds += 1
                viewer.last_sent = None
