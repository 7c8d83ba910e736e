"""Leaving a terminal game, by choice or not, without losing it."""

import shlex
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wartable.cli.autosave import Autosave
from wartable.engine import Game, WartableError
from wartable.engine.words import printable

_STOPS = [
    getattr(signal, name) for name in ("SIGHUP", "SIGTERM", "SIGBREAK") if hasattr(signal, name)
]


class Stopped(SystemExit):
    """The terminal was closed, or the system asked the program to end."""


@contextmanager
def stops_raised() -> Iterator[None]:
    """Turn the first signal to stop into `Stopped`, and ignore those after it."""

    def stop(number: int, _: object) -> None:
        for each in (*_STOPS, signal.SIGINT):
            signal.signal(each, signal.SIG_IGN)
        raise Stopped(128 + number)

    heeded = [each for each in _STOPS if signal.getsignal(each) != signal.SIG_IGN]  # see nohup
    before = {each: signal.signal(each, stop) for each in heeded}
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


def save_and_leave(game: Game, autosave: Autosave, may_ask: bool) -> None:
    """Save where the game belongs, or else where the player says, or else wherever is possible."""
    path = None
    try:
        # Closing a terminal ends the input and sends a signal, so one may come at any moment here.
        with suppress(EOFError, KeyboardInterrupt, OSError):
            path = _save_or_ask(_whole(game), autosave, may_ask)
    finally:
        path = path or autosave.rescue_anywhere(_whole(game))
        if path:
            command = f"{'replay' if game.over else 'play'} {shlex.quote(path.as_posix())}"
            _say(f"\nSaved. Go on with: wartable {printable(command)}")
        else:
            _say(
                f"\nNo folder can be written. To keep the game, copy this:\n\n{autosave.text(game)}"
            )


def _whole(game: Game) -> Game:
    """The game by its list of moves, since a signal may have come in the middle of one."""
    return game.after(len(game.played))


def _save_or_ask(game: Game, autosave: Autosave, may_ask: bool) -> Path | None:
    name = ""
    while True:
        try:
            return autosave.save(game, Path(name)) if name else autosave.rescue(game)
        except WartableError as error:
            _say(f"The game is not saved: {printable(error)}.")
        typed = (
            input("Name another file, or press Enter to save wherever is possible: ")
            if may_ask
            else ""
        )
        name = typed.strip().removeprefix("save ").strip("\"' ")
        if name.lower() in ("", "save", "quit", "exit"):
            return None


def _say(text: str) -> None:
    with suppress(OSError):  # the terminal may be gone
        print(text, flush=True)
