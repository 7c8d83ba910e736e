import asyncio
import inspect

import pytest

from tests.table.matches.fakes import FakeTable


@pytest.fixture
def table(monkeypatch):
    return FakeTable(monkeypatch)


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem):
    """Run each `async def` test of this folder in an event loop of its own."""
    test = pyfuncitem.obj
    if inspect.iscoroutinefunction(test):
        pyfuncitem.obj = lambda **fixtures: asyncio.run(test(**fixtures))
    return (yield)
