"""Under the `centre` rule, the page shows the score and warns before a turn that would lose."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_player_who_is_behind_is_warned_until_a_ship_stands_in_the_centre(screens, table):
    options = {"radius": 5, "centre": 1, "grace": 4}
    red, blue = table.match("nanobots", ["human", "human"], options=options, dice="real")
    for seat, moves in (
        (red, ["d12 9"]),
        (blue, ["d12 4"]),
        (red, ["steady", "dock e6 1", "launch", "end"]),
        (blue, ["steady", "dock h5 1", "launch"]),
    ):
        for move in moves:
            assert seat.send(move).status_code == 200, move
    screen = screens(phone=True).sit(blue)
    expect(screen.find(".nanobots-scores")).to_have_count(7)
    screen.sees("needs 1 ship in the centre this turn", ".nanobots-score")
    expect(screen.find('[data-move="end"]')).to_have_text("End and lose")
    screen.audit()
    screen.tap("h5", "g5")
    expect(screen.find('[data-move="end"]')).to_have_text("End turn")
    screen.press("end")
    expect(screen.find(".nanobots-points b")).to_have_text(["1", "1"])
