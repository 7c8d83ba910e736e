"""The Airships board: what it shows, its keys, and both ends of its options."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

DUEL = {"players": 2, "size": 2, "levels": 2, "hull": 2}
LARGEST = {"size": 6, "levels": 6, "hull": 99, "max_items": 20, "range": 15, "diagonals": True}


def test_a_duel_is_won_by_keyboard_alone_with_reduced_motion(screens, table):
    red, blue = table.match("airships", ["human"] * 2, options=DUEL, rolls=["d6 3"])
    screen = screens(speed="normal", reduced_motion="reduce").sit(red)
    keys = screen.page.keyboard

    def press(key, move):
        expect(screen.find(f'[data-move="{move}"]')).to_have_attribute("aria-disabled", "false")
        keys.press(key)

    press("r", "item")
    screen.sees("A Crew comes aboard", within=".airships-find")
    press("a", "crew atk")
    screen.sees("1 of 10", within=".airships-hold")
    blue.wait()
    blue.play("pass")

    expect(screen.find(".space.active")).to_have_count(4)
    screen.find('[data-space="a1/1"]').focus()
    keys.press("ArrowRight")
    expect(screen.find(":focus")).to_have_accessible_name("b1 level 1, fly here: Blue in range")
    keys.press("Enter")
    expect(screen.find(".space.active")).to_have_count(1)
    press("2", "attack 2")
    screen.sees("Shot down!", within=".airships-tag")
    assert red.state()["winners"] == [1]


def test_a_rivals_card_shows_only_what_attacks_have_shown_and_how_old_it_is(screen, table):
    options = {**DUEL, "hull": 9, "wear": True}
    red, blue = table.match("airships", ["human"] * 2, options=options, rolls=["d6 2", "d6 1"])
    red.play("pass")
    blue.play("item")
    card = screen.sit(red).find(".airships-card").nth(1)
    expect(card).to_contain_text("DFN ?unseen")
    screen.tap("b2/1")
    expect(card).to_contain_text("DFN 2?then worn")
    blue.play("item")
    expect(card).to_contain_text("ATK ?unseen")
    expect(card).to_contain_text("DFN 2?1 roll ago")


def test_a_tap_on_a_ship_out_of_range_says_where_to_fly(screen, table):
    red, _ = table.match("airships", ["human"] * 2, options={"players": 2, "range": 3})
    screen.sit(red).find('[data-space="c3/1"]').click(force=True)
    screen.sees("Blue is out of range. Fly to b1/1 or a2/1 first.", within=".airships-note")


@pytest.mark.parametrize("options", [LARGEST, {"size": 2, "levels": 1, "max_items": 1}])
def test_the_largest_and_smallest_skies_suit_a_phone(screens, table, options):
    red, *_ = table.match("airships", ["human"] * 4, options=options)
    screen = screens(phone=True).sit(red)
    own = screen.find('[data-space="a1/1"]')
    expect(own).to_be_in_viewport()
    assert own.bounding_box()["height"] >= 24
    screen.audit()
    screen.press("attack 2")
    screen.sees("Bounces off", within=".airships-tag")
