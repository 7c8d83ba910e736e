"""On Linux, the table's and the lab's own tests kill a real parent. Windows is only imitated."""

import sys
from types import SimpleNamespace

import pytest

from wartable.engine import orphans


@pytest.mark.parametrize("parent_is_there", [True, False])
def test_on_windows_a_worker_waits_on_its_parents_handle(monkeypatch, parent_is_there):
    calls = []

    def open_process(rights, inherit, process):
        if not parent_is_there:
            raise OSError("no such process")
        return f"handle of {process}"

    windows = SimpleNamespace(
        OpenProcess=open_process,
        WaitForSingleObject=lambda *given: calls.append(given),
        INFINITE=-1,
    )
    monkeypatch.setitem(sys.modules, "_winapi", windows)
    monkeypatch.setattr(orphans, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(orphans, "os", SimpleNamespace(_exit=lambda code: calls.append("exit")))
    orphans._exit_after(77)
    assert calls == [("handle of 77", -1)] * parent_is_there + ["exit"]
