"""One build of the static edition, with Pig in it, serves all these tests.

A first visit takes seconds of CPU, so each test follows one visitor through several steps.
"""

import fcntl
import subprocess
import sys

import pytest

from tests.browser.static_edition.visitor import Visitor
from tools.dev.environments import ROOT, keep_fresh, sources
from tools.site.static_host import hosted
from tools.site.toolchain import TOOLCHAIN

PIG = ROOT / "examples" / "pig"


@pytest.fixture(scope="session")
def site():
    """The built folder. It is made again only if a source has changed, and by one process."""
    folder = TOOLCHAIN / "tested"
    folder.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-m", "tools.site.site", "--out", folder, "--with", PIG]
    inputs = [*sources(), *sorted(PIG.glob("wartable_pig/*.py"))]
    inputs += sorted(ROOT.glob("tools/site/*.py"))
    with (TOOLCHAIN / "tested.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        keep_fresh(folder, inputs, lambda: subprocess.run(command, cwd=ROOT, check=True))
    return folder


@pytest.fixture
def host(site):
    with hosted(site) as host:
        yield host


@pytest.fixture
def visitors(browser, host):
    """Makes a `Visitor`, who has a browser of their own. None may end with an error."""
    made = []

    def make(**settings):
        made.append(Visitor(browser, host, **settings))
        return made[-1]

    yield make
    errors = [error for visitor in made for error in visitor.errors]
    for visitor in made:
        visitor.context.close()
    assert errors == []
