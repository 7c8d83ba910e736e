"""A double tap does one thing, in every game, and a quick player is not held up."""

import time

import pytest
from playwright.sync_api import expect

from tests.serving import until

pytestmark = pytest.mark.slow

CITIES = "city a; city b; city c; city d"
OPENING = "d12 9; d12 4"


def tap_quickly(screen, selector, times=2):
    """Taps stamped a tenth of a second apart, each sent once the page has shown the last."""
    screen.page.evaluate("window.doubleTaps = true")
    box = screen.find(selector).bounding_box()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    device, began, seat = screen.context.new_cdp_session(screen.page), time.time(), screen.viewer
    version = seat.state()["version"]
    for count in range(times):
        for kind in "mousePressed", "mouseReleased":
            press = {"type": kind, "button": "left", "clickCount": 1, **point}
            device.send("Input.dispatchMouseEvent", {**press, "timestamp": began + count / 10})
        if count < times - 1:
            state = until(lambda last=version: (now := seat.state())["version"] > last and now)
            version = state["version"]
            screen.shows(state)


@pytest.mark.parametrize(
    ("game", "seats", "settings", "move"),
    [
        ("nanobots", 2, {"moves": OPENING}, "roll"),
        ("nanobots", 2, {"moves": f"{OPENING}; steady; dock e10 7; launch; select e10"}, "done"),
        ("airships", 2, {"options": {"players": 2}, "rolls": ["d6 3"]}, "item"),
        ("icbm", 1, {"moves": CITIES}, "fire"),
        ("icbm", 1, {"moves": CITIES, "dice": "real"}, "fire"),
    ],
)
def test_a_double_tap_on_a_button_makes_one_move(screens, table, game, seats, settings, move):
    player, *_ = table.match(game, ["human"] * seats, **settings)
    screen = screens(phone=True).sit(player)
    sent = []
    screen.page.on(
        "request", lambda request: request.url.endswith("/moves") and sent.append(request)
    )
    tap_quickly(screen, f'[data-move="{move}"]')
    screen.page.evaluate("fetch('api/table')")
    assert [request.post_data_json["move"] for request in sent] == [move]


def test_four_quick_taps_put_four_markers_on_one_space(screen, table):
    (defender,) = table.match("icbm", ["human"], options={"markers": 4}, moves=CITIES)
    tap_quickly(screen.sit(defender), '[data-space="c2"]', times=4)
    until(lambda: defender.state()["view"]["board"]["markers"] == {"c2": 4})


def test_a_double_click_opens_a_dialog_and_leaves_it_open(screen, table):
    screen.sit(*table.match("icbm", ["human"], moves=CITIES))
    screen.page.evaluate("window.doubleTaps = true")
    screen.button("Settings").dblclick()
    expect(screen.find("dialog")).to_be_visible()
