"""The page on a network that swallows traffic. tests/page/ holds it to its deadlines."""

import pytest
from playwright.sync_api import expect

from tests.browser.proxy import Proxy

pytestmark = pytest.mark.slow


@pytest.fixture
def proxy(table):
    with Proxy(table) as proxy:
        yield proxy


def leave(screen):
    screen.go("about:blank")
    for words in "409", "net::ERR_":
        screen.forgive(words)


@pytest.mark.parametrize("lost", ["requests", "answers"])
def test_a_move_on_a_dead_connection_is_reported_resent_and_counted_once(
    screens, table, proxy, lost
):
    (defender,) = table.match("icbm", ["human"], moves="city a; city b; city c; city d")
    screen = screens(proxy).sit(defender)
    proxy.swallow = {lost}
    screen.tap("c2")
    screen.headline("Reconnecting")
    proxy.swallow = set()
    screen.logs("aimed at c2")
    screen.headline("Your move")
    assert defender.state()["view"]["board"]["markers"] == {"c2": 1}
    expect(screen.find(".toast")).to_have_count(0)
    leave(screen)


def test_a_page_that_wakes_on_a_dead_socket_catches_up_without_playing_out(screens, table, proxy):
    red, yellow = table.match("connect_four", ["human"] * 2)
    screen = screens(proxy, speed="slow")
    screen.page.clock.install()
    screen.sit(yellow)
    # With the page's clock stopped, only the waking can make it notice.
    screen.page.clock.pause_at(screen.page.evaluate("Date.now() / 1000") + 2.5)
    proxy.cut()
    red.play("drop 1")
    yellow.play("drop 2")
    red.play("drop 3")
    screen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    screen.page.clock.run_for(1500)
    screen.shows(yellow.state())
    leave(screen)
