"""Ctrl-C, so that it stops a study once, and never in the middle of tidying up."""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def _handled_by(
    handler: Callable[[], None], then_ignored: Callable[[], bool] = lambda: False
) -> Iterator[None]:
    """Only the main thread hears Ctrl-C, and a process that ignores it goes on doing so."""
    usual = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield
        return
    signal.signal(signal.SIGINT, lambda number, frame: handler())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN if then_ignored() else usual)


@contextmanager
def first_only(until_exit: bool = False) -> Iterator[None]:
    """The first Ctrl-C does what it usually does, and any later one nothing.

    With `until_exit` that lasts beyond the block, so that a command can end in good order.
    """
    usual, heard = signal.getsignal(signal.SIGINT), False

    def handle() -> None:
        nonlocal heard
        if not heard and callable(usual):
            heard = True
            usual(signal.SIGINT, None)

    with _handled_by(handle, lambda: until_exit and heard):
        yield


@contextmanager
def postponed() -> Iterator[None]:
    """Ctrl-C takes effect after this block, and never in a process that the block starts.

    A terminal sends it to every process, and one that is still starting would print a traceback.
    """
    heard: list[bool] = []
    with _handled_by(lambda: heard.append(True)):
        _block(True)
        try:
            yield
        finally:
            _block(False)
    if heard:
        signal.raise_signal(signal.SIGINT)


def _block(blocked: bool) -> None:
    """A new process inherits this."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, blocked)
    else:
        signal.pthread_sigmask(signal.SIG_BLOCK if blocked else signal.SIG_UNBLOCK, [signal.SIGINT])
