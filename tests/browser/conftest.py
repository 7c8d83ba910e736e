"""One table and one Chromium serve all browser tests. Each test gets screens of its own."""

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.screen import Screen, launch
from tests.serving import Table


@pytest.fixture(scope="session")
def table(tmp_path_factory):
    with Table(tmp_path_factory.mktemp("table"), "--limit", "absent_seconds=1") as table:
        yield table


# Playwright keeps an event loop running, which would stop later tests from starting their own.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def screens(browser, table):
    """Makes a `Screen`, at the shared table unless given another. None may end with an error."""
    made = []

    def make(table=table, **settings):
        made.append(Screen(browser, table, **settings))
        return made[-1]

    yield make
    errors = [error for screen in made for error in screen.errors]
    for screen in made:
        screen.context.close()
    assert errors == []


@pytest.fixture
def screen(screens):
    return screens()
