"""Making a worker process end when the process that started it has been killed."""

import os
import sys
import threading
import time

_SYNCHRONIZE = 0x0010_0000
"""The right to wait for a process, on Windows."""


def exit_with_parent(parent: int) -> None:
    """Call this in a worker, with the id of the process that it works for."""
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(parent: int) -> None:
    if sys.platform == "win32":
        # Windows never changes a process's parent, and may put a launcher in between.
        import _winapi

        try:
            handle = _winapi.OpenProcess(_SYNCHRONIZE, False, parent)
        except OSError:
            pass  # It has gone already.
        else:
            _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.5)
    os._exit(1)
