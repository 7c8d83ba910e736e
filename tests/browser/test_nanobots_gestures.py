"""Nanobots' drags and shortcuts, on a desktop and on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.serving import until
from tools.trials.nanobots_taps import RECORDS
from tools.trials.taps.dragger import Dragger
from wartable import load_game

pytestmark = pytest.mark.slow

OPENING = "d12 9; d12 4; steady"
SMALL_PHONE = {"phone": True, "viewport": {"width": 390, "height": 664}}
# The size in pixels of the smallest text that the page shows outside the board's picture.
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main :not(svg, svg *)")]
  .filter((element) => element.checkVisibility() && element.innerText?.trim())
  .map((element) => parseFloat(getComputedStyle(element).fontSize)))"""


def ships_of(seat):
    ships = seat.state()["view"]["board"]["ships"]
    return {name: ship["size"] for name, ship in ships.items()}


def test_a_recorded_turn_of_51_taps_takes_under_half_as_many_gestures(browser, table):
    """It docks nine ships, moves two clusters, merges both and raises covers."""
    _, count = Dragger(browser, table.url, load_game(RECORDS[0])).play(2)
    assert count <= 25


def test_a_finger_merges_a_line_of_ships_in_one_drag_which_one_undo_takes_back(screens, table):
    moves = f"{OPENING}; dock e6 1; dock e7 2; dock e8 3"
    red, _ = table.match("nanobots", ["human"] * 2, preset="skirmish", moves=moves)
    screen = screens(**SMALL_PHONE).sit(red)
    device = screen.context.new_cdp_session(screen.page)
    for kind, space in ("touchStart", "e6"), ("touchMove", "e7"), ("touchMove", "e8"):
        box = screen.find(f'[data-space="{space}"]').bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    screen.sees("Merge 3 ships", ".nanobots-readout")
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    until(lambda: ships_of(red) == {"e8": 6})
    screen.shows(red.state())
    screen.click("Undo")
    until(lambda: red.state()["view"]["board"]["phase"] == "dock")
    assert ships_of(red) == {"e6": 1, "e7": 2, "e8": 3}


def test_a_phone_shows_instructions_tools_and_a_stand_in_without_scrolling(screens, table):
    moves = f"{OPENING}; dock e8 4; launch; end; steady; launch; end; steady"
    red, _ = table.match("nanobots", ["human"] * 2, preset="skirmish", moves=moves)
    screen = screens(**SMALL_PHONE).sit(red)
    screen.find('.active[data-space="e8"]').tap()
    screen.sees("Tap a size to refill it", ".nanobots-readout")
    assert ships_of(red) == {"e8": 4}
    for part in ".nanobots-readout", '[data-size="7"]', '[data-move="launch"]', ".tools":
        expect(screen.find(part)).to_be_in_viewport(ratio=1)
    screen.find(".nanobots-readout").click(trial=True)
    assert screen.page.evaluate("scrollY") == 0
    assert screen.page.evaluate(SMALLEST_TEXT) >= 11
    screen.find('[data-size="2"]').click()
    until(lambda: ships_of(red) == {"e8": 2})

    red.play("launch", "end")
    red.post("/replace", seat=1)
    expect(screen.button("Take it back")).to_be_in_viewport(ratio=1)


def test_the_keyboard_keeps_a_place_when_its_button_goes(screen, table):
    screen.sit(table.match("nanobots", ["human"] * 2, moves="d12 9; d12 4")[0])
    screen.type("Tab")
    screen.find('[data-move="steady"]').focus()
    screen.type("Enter")
    screen.find(".space.active:focus").wait_for()
    expect(screen.find(".cursor")).to_be_visible()
