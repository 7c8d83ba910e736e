"""Where a terminal game's record is kept, so that neither it nor another file is ever lost."""

import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from os.path import lexists, realpath
from pathlib import Path

from platformdirs import user_data_path

from wartable.bots import roster
from wartable.engine import Game, Record, WartableError
from wartable.engine.bot import HUMAN
from wartable.engine.files.amending import amend
from wartable.engine.files.textfiles import encode_like, write_whole
from wartable.engine.options import canonical


class Autosave:
    """Writes over no file but the one that was resumed, or one that it wrote itself."""

    def __init__(
        self, seats: list[str], original: Record | None, resumed: Path | None, save: Path | None
    ) -> None:
        """`seats` names who plays now, and `original` is what was read from the file `resumed`."""
        self._seats = seats
        self._original = original
        self._resumed = resumed
        self._saved_as = resumed.read_bytes() if resumed and resumed.is_file() else b""
        self._own = {realpath(resumed)} if resumed else set()
        self.path = save
        """Where each move is saved as it is made, once the player has named a place."""

    def keep(self, game: Game) -> None:
        if self.path:
            self.save(game, self.path)

    def save(self, game: Game, path: Path | None = None) -> Path:
        """Save to `path`, or else where the player last did, or else in a new file."""
        path = (path or self.path or self._resumed or _new_path(game)).expanduser()
        if lexists(path) and realpath(path) not in self._own:
            raise WartableError(f"{path} exists already: name another file, or resume that one")
        write_whole(path, encode_like(self._saved_as, self.text(game)))
        self._own.add(realpath(path))
        self.path = path
        return path

    def rescue(self, game: Game) -> Path:
        """Save a game that is being left. A resumed file is changed only if the player asked."""
        return self.save(game, self.path or _new_path(game))

    def rescue_anywhere(self, game: Game) -> Path | None:
        """Save in the first of the usual folders that takes it, when nobody can be asked."""
        for folder in (_records_folder, Path.cwd, tempfile.gettempdir):
            with suppress(WartableError, OSError):
                return self.save(game, _new_path(game, Path(folder())))
        return None

    def text(self, game: Game) -> str:
        """The record, with the comments and layout of a file that was resumed."""
        if self._original is None:
            return str(game.record(seats=self._seats))
        notes = {**self._original.notes, "seats": self._seats}
        if bots := self._stand_ins(self._original, game):
            notes["stand_ins"] = [bots.get(seat + 1, "") for seat in range(game.variant.seats)]
        return amend(self._original, game.record(**notes))

    def _stand_ins(self, original: Record, game: Game) -> Mapping[int, str]:
        """The bots that have now moved in a seat which the record gives to a person."""
        moved, known = set(game.movers[len(original.moves) :]), roster(game.variant.entry)
        seats = enumerate(zip(original.players, self._seats, strict=False), 1)
        return original.stand_ins | {
            seat: now
            for seat, (before, now) in seats
            if seat in moved and canonical(now) != HUMAN and before not in (now, "", *known)
        }


def _records_folder() -> Path:
    return user_data_path("wartable", appauthor=False) / "records"


def _new_path(game: Game, folder: Path | None = None) -> Path:
    folder = folder or _records_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WartableError(f"cannot write {folder}: {error.strerror or error}") from None
    stem = f"{game.variant.entry.name}-{time.strftime('%Y-%m-%d')}"
    return next(path for n in count(1) if not lexists(path := folder / f"{stem}-{n}.toml"))
