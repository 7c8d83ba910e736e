"""Playing round a TV, with a phone each."""

import pytest
from playwright.sync_api import expect

from tests.serving import Table, until

pytestmark = pytest.mark.slow

PUBLIC = "https://games.example.org"
TV = {"viewport": {"width": 1280, "height": 720}}
LEAST_PIXELS = 16
"""On a 55-inch TV, type of this size is 15 mm high."""
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll(".tv *:not(svg *)")]
  .filter((element) => element.checkVisibility())
  .filter(({ childNodes }) => [...childNodes].some((node) => node.data?.trim()))
  .map((element) => Number.parseFloat(getComputedStyle(element).fontSize)))"""
NO_WAKE_LOCK = "delete Navigator.prototype.wakeLock;"
NOTE_WAKE_LOCK = """
if (navigator.wakeLock) navigator.wakeLock.request = async () => {
  window.awake = true;
  return { release: () => { window.awake = false; } };
};"""


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """A table that says that phones can reach it. The tests put loopback into its links."""
    flags = ["--public-url", PUBLIC, "--limit", "requests_a_second=10000"]
    with Table(tmp_path_factory.mktemp("table"), *flags) as table:
        yield table


def test_a_family_takes_seats_from_one_code_and_the_tv_follows_the_rematch(screens, table):
    tv = screens(**TV).go("#/new/airships")
    for label in ("2 players", "Round a TV"):
        tv.page.get_by_label(label).check()
    tv.click("Start the game", "Show the TV page here")
    link = tv.find(".tv-invitation").get_attribute("data-link").replace(PUBLIC, table.url)
    tv.audit()

    ada, bo = screens(phone=True), screens(phone=True)
    bo.go(tv.page.url).sees("Red is free")
    expect(bo.find(".tv-invitation")).to_have_count(0)
    for phone, name, script in ((ada, "Ada", NOTE_WAKE_LOCK), (bo, "<b>Bo", NO_WAKE_LOCK)):
        phone.context.add_init_script(script)
        phone.page.goto("about:blank")
        phone.go(link).page.get_by_label("Your name").fill(name)
        phone.click("Take a seat")
        tv.sees(name, ".tv-seats")
    expect(tv.find(".tv-invitation")).to_have_count(0)
    ada.go(link).headline("Your move")
    for part in (".airships-hold", '[data-move="item"]'):
        expect(ada.find(part)).to_be_in_viewport()
    until(lambda: ada.page.evaluate("window.awake"))
    until(lambda: bo.page.evaluate("document.querySelector('video.keep-awake')?.currentTime > 0"))

    ada.press("pass")
    tv.sees("<b>Bo to move")
    tv.sees("Ada", ".tv-moves")
    assert tv.page.evaluate(SMALLEST_TEXT) >= LEAST_PIXELS
    bo.viewer.post("/resign")
    tv.sees("Ada wins")
    until(lambda: not ada.page.evaluate("window.awake"))
    ada.click("Rematch")
    bo.click("Join the rematch")
    tv.sees("<b>Bo to move")


def test_the_tv_shows_no_secret_even_in_a_browser_that_holds_a_seat(screens, table):
    shown, tv = [], screens(**TV)
    for face in (1, 2):
        red, _ = table.match(
            "airships", ["human"] * 2, options={"players": 2}, rolls=[f"d6 {face}"]
        )
        red.play("item")
        tv.sit(red).go(f"#/tv/{red.match}")
        tv.sees("Blue to move", ".tv")
        shown.append(tv.find(".tv").inner_html().replace(red.match, ""))
    assert shown[0] == shown[1] and "airships-hold" not in shown[0]


def test_a_tv_with_its_own_browser_takes_a_typed_code(screens, table):
    organiser = screens(phone=True).go("#/new/connect_four")
    organiser.page.get_by_label("With friends").check()
    organiser.click("Start and invite", "Round a TV")
    code = organiser.find(".code").inner_text()
    tv = screens(**TV).go("#/tv")
    tv.page.get_by_label("Code for the TV").fill(code.lower().replace("-", " "))
    tv.click("Show the game")
    link = tv.find(".tv-invitation").get_attribute("data-link")
    organiser.go(link.replace(PUBLIC, table.url)).headline("Your move")
