"""Playing at the static edition, from a sub-path of a plain host, and then with no network."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.serving import until
from tools.dev.environments import ROOT

pytestmark = pytest.mark.slow

SAMPLES = ROOT / "tests" / "samples"
TINY = {"columns": 3, "rows": 4, "cities": 1, "must_survive": 1, "waves": 1, "warheads": 3}


def test_the_first_pages_need_no_engine_and_offer_nothing_that_needs_a_server(visitors, host):
    visitor, held = visitors(phone=True, service_workers="block"), []
    asked = []
    visitor.context.on("request", lambda request: asked.append(request.url))
    visitor.page.route("**/wasm-*.bin", lambda route: held.append(route))
    visitor.go().sees("Kamikaze Nanobots")
    visitor.sees(re.compile("NC|non-?commercial", re.IGNORECASE), ".credits")
    visitor.sees(re.compile(r"[1-9][\d.]* of [\d.]+ MB"), ".engine-progress")
    assert 0 < visitor.find(".engine-progress progress").evaluate("bar => bar.value") < 0.8
    visitor.audit()
    for absent in ("Lab", "HTTP API", "Devices and notices"):
        expect(visitor.button(absent)).to_have_count(0)

    visitor.click("Print: Airships")
    assert zipfile.is_zipfile(visitor.saves("A4").path())
    visitor.click("Close", "Rules: Airships")
    visitor.find(".rulebook h2").first.wait_for()
    visitor.click("Play by these rules")
    visitor.sees("One screen")
    assert not re.search("friend|TV", visitor.find("main").inner_text())
    visitor.go("#/lab").sees("needs Wartable installed")
    assert held[0].request.url in asked
    assert [url for url in asked if url.startswith("http") and not url.startswith(host.url)] == []
    held[0].continue_()


def volleys(state):
    """A hint's last move is to fire, so until then the page is still playing it."""
    return sum(event["text"].startswith("Fire") for event in state["view"]["history"])


def test_everything_plays_with_no_network_after_the_first_visit(visitors, host):
    visitor = visitors().go().ready()
    visitor.sees("ready to play with no network", ".credits")
    snapshots = "async () => (await (await caches.open('wartable snapshot')).keys()).length"
    until(lambda: visitor.page.evaluate(snapshots))  # Without one, every start is slow.
    host.is_down = True
    visitor.context.set_offline(True)
    visitor.page.reload()
    visitor.forgive("Failed to load resource")  # The search for a new version.

    visitor.ready().click("Learn: Kamikaze Nanobots")
    visitor.follow()
    visitor.go("#/puzzles/nanobots").sees(re.compile(r"0 of \d+ solved"))

    for game, seats, beginning in [
        ("nanobots", ["human", "medium"], {"moves": "d12 1; d12 9"}),
        ("airships", ["expert", "human"], {"options": {"players": 2}}),
        ("pig", ["human", "easy"], {"moves": "roll; d6 1"}),
    ]:
        match = visitor.start(game, seats, **beginning)
        visitor.sees("Your move", ".status")  # So the bot has had its turn.

    match = visitor.start("icbm", ["human"], options=TINY, moves="city a")
    visitor.click("Coach")
    visitor.sees(re.compile(r"\d%"), ".coach")
    while not (state := visitor.ask(match))["over"]:
        visitor.shows(state)
        visitor.click("Hint", "Play it")
        until(lambda seen=state: volleys(visitor.ask(match)) > volleys(seen))
    visitor.click("Review")
    until(lambda: visitor.ask(match, "/review")["done"])
    record = visitor.saves("Download the record").path()
    visitor.click("Next move")
    visitor.headline(re.compile("Move 1 of"))
    visitor.click("Share as a link")
    link = visitor.find(".shared-link input").input_value()

    visitor.go().find("input[type=file]").first.set_input_files(record)
    visitor.find(".review").wait_for()
    assert match not in visitor.page.url
    visitor.go(link).headline(re.compile("Move 1 of"))
    assert match not in link + visitor.page.url
    visitor.go((SAMPLES / "record-link-1.txt").read_text().strip()).headline("Move 2 of 2")
    visitor.go(link[:-12]).sees("cut short")

    visitor.start("icbm", ["human"], options=TINY, moves="city a; fire", dice="real")
    visitor.find(".dice-pad").wait_for()

    visitor.go('#/design/nanobots?options={"radius":6}').sees("127 spaces")
    visitor.find('.space[aria-label^="g5,"]').click()
    visitor.sees("126 spaces")
    visitor.click("Play it", "Start the game")
    expect(visitor.find(".stage .space")).to_have_count(126)
