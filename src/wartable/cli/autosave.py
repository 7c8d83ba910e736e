"""Where a terminal game's record is kept, so that neither it nor another file is ever lost."""

import time
from itertools import count
from os.path import realpath
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from wartable.engine import Game, WartableError


class Keeper:
    """Writes over no file but the one that was resumed, or one that it wrote itself."""

    def __init__(self, notes: dict[str, Any], resumed: Path | None, save: Path | None) -> None:
        self._notes = notes
        self._own = {realpath(resumed)} if resumed else set()
        self._resumed = resumed
        self.path = save
        """Where each move is saved as it is made, once the player has named a place."""

    def keep(self, game: Game) -> None:
        if self.path:
            self.save(game, self.path)

    def save(self, game: Game, path: Path | None = None) -> Path:
        """Save to `path`, or else where the player last did, or else in a new file."""
        path = (path or self.path or self._resumed or _new_path(game)).expanduser()
        if path.exists() and realpath(path) not in self._own:
            raise WartableError(f"{path} exists already: name another file, or resume that one")
        game.record(**self._notes).save(path)
        self._own.add(realpath(path))
        self.path = path
        return path

    def rescue(self, game: Game) -> Path:
        """Save a game that is being left. A resumed file is changed only if the player asked."""
        return self.save(game, self.path or _new_path(game))


def _new_path(game: Game) -> Path:
    folder = user_data_path("wartable", appauthor=False) / "records"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WartableError(f"cannot write {folder}: {error.strerror or error}") from None
    stem = f"{game.variant.entry.name}-{time.strftime('%Y-%m-%d')}"
    return next(path for n in count(1) if not (path := folder / f"{stem}-{n}.toml").exists())
