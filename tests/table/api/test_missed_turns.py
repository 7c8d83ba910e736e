"""Where the replay of missed turns begins."""

import pytest

from tests.serving import body_of, code_of

pytestmark = pytest.mark.slow


def missed(seat, **watched):
    """The frame that the replay starts from, and those that it plays."""
    return [frame["frame"] for frame in body_of(seat.get("/missed", **watched))["frames"]]


def test_it_begins_at_the_later_of_the_last_own_move_and_the_frame_watched(table):
    red, blue, green = table.match("airships", ["human"] * 3, options={"players": 3})
    assert missed(blue) == [0]
    for seat in (red, blue, green):
        seat.play("pass")
    assert missed(blue) == [2, 3]
    assert missed(red) == missed(red, frame=0) == [1, 2, 3]
    assert missed(red, frame=2) == [2, 3]
    assert missed(red, frame=3) == missed(red, frame=10**12) == missed(green) == [3]
    assert missed(red, frame=3, rewinds=1) == [1, 2, 3], "an undo voids what was watched"
    assert code_of(red.spectator.get("/missed")) == (401, "no_token")


def test_it_leaves_out_the_dice_of_the_own_move_and_holds_only_what_the_seat_was_told(table):
    red, blue = table.match("airships", ["human"] * 2, options={"players": 2}, rolls=["d6 1"] * 2)
    red.play("item")
    blue.play("item")
    assert missed(blue) == [blue.state()["view"]["frames"]]
    frames = body_of(red.get("/missed"))["frames"]
    assert frames == body_of(red.get("/frames", first=2))["frames"] and len(frames) > 1


@pytest.mark.parametrize(("seconds", "frames"), [(200, [1]), (86_400, [0, 1])])
def test_a_player_with_little_time_gets_the_position_at_once(table, seconds, frames):
    red, yellow = table.match("connect_four", ["human"] * 2, clock={"seconds": seconds})
    red.play("drop 1")
    assert missed(yellow) == frames
