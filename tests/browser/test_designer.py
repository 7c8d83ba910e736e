"""The designer's screen: draw a board, change the ships, and use the result."""

import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from wartable.engine import Variant, read_record
from wartable.games.nanobots.art import layout

pytestmark = pytest.mark.slow
SMALL = '#/design/nanobots?options={"radius":6}'
MOAT = (
    """game = "nanobots"
[options]
shots.bit = 2
map = """
    + '''"""
 . . . . . . . . .
. . . . .   . . . .
 . R . . * . . B .
. . . . .   . . . .
 . . . . . . . . .
"""
'''
)


def hex_named(screen, name):
    return screen.find(f'.space[aria-label^="{name},"]')


def names_shown(screen):
    labels = screen.find(".space").evaluate_all("all => all.map((hex) => hex.ariaLabel)")
    return {label.split(",")[0] for label in labels if label != "No space"}


def saved(screen):
    return read_record(screen.saves("Save").path()).variant


def test_a_drawn_board_with_its_own_ships_is_saved_shared_and_played(screens):
    screen = screens().go(SMALL)
    screen.sees("127 spaces")
    screen.click("Mirror")
    hex_named(screen, "g5").click()
    screen.sees("125 spaces")
    screen.click("Mirror", "Red's mothership")
    hex_named(screen, "d6").click()
    screen.page.get_by_label("Fighter: reach").select_option("9")
    expect(hex_named(screen, "d6")).to_have_accessible_name("d6, red core")
    variant = saved(screen)
    spaces = {space.name: space.kind for space in layout(variant.options).spaces}
    assert names_shown(screen) == set(spaces) and not {"g5", "g9"} & set(spaces)
    assert (spaces["d6"], variant.options["reach.fighter"]) == ("core-red", 9)
    screen.audit()

    screen.click("Share")
    friend = screens(phone=True).go(screen.page.get_by_label("Link to this design").input_value())
    friend.sees("125 spaces")
    friend.audit()
    friend.click("Play it", "Start the game")
    assert Variant.of("nanobots", None, friend.viewer.state()["options"]) == variant
    expect(friend.find(".stage .space")).to_have_count(125)


def test_a_drag_is_one_step_to_undo_and_a_reload_keeps_the_design(screen):
    screen.go(SMALL)
    hex_named(screen, "g3").hover()
    screen.page.mouse.down()
    for name in ("h3", "i3"):
        hex_named(screen, name).hover()
    screen.page.mouse.up()
    screen.sees("124 spaces")
    screen.click("Undo")
    screen.sees("127 spaces")
    screen.type("Control+Shift+Z")
    screen.sees("124 spaces")
    screen.page.reload()
    screen.sees("124 spaces")


def test_a_finger_and_the_keyboard_draw_too(screens):
    screen = screens(phone=True).go(SMALL)
    screen.page.get_by_label("No space").first.tap()
    screen.sees("128 spaces")
    screen.click("Undo")
    hex_named(screen, "g5").focus()
    screen.type("Enter", "ArrowRight", "Enter")
    screen.sees("125 spaces")


def test_motherships_on_dark_grey_spaces_need_no_map_and_a_bad_place_is_explained(screen):
    screen.go(SMALL).click("Blue's mothership")
    hex_named(screen, "k3").click()
    expect(screen.find("[name=motherships]")).to_have_value("c7 k3")
    assert saved(screen).overrides == {"radius": 6, "motherships": "c7 k3"}
    hex_named(screen, "f7").click()
    screen.sees("3 steps apart, and must be 5 or more", ".design-board .notice")
    expect(screen.button("Play it")).to_be_disabled()
    screen.forgive("400")


def test_a_file_is_opened_and_printed_for_the_printer_that_is_named(screen, tmp_path):
    (tmp_path / "moat.toml").write_text(MOAT, encoding="utf-16")
    screen.go("#/design/nanobots").page.get_by_label("Open a file").set_input_files(
        tmp_path / "moat.toml"
    )
    screen.sees("45 spaces")
    expect(screen.page.get_by_label("Bit: shots")).to_have_value("2")
    screen.click("Print: Kamikaze Nanobots")
    for label, typed in {"^Ball": "8", "^Clearance": "0.3", "^Bed width": "90"}.items():
        screen.page.get_by_label(re.compile(label)).fill(typed)
    screen.click("Download the kit")
    screen.sees("too small for the megashield", "dialog")
    screen.forgive("400")
    screen.page.get_by_label("Bed width").fill("250")
    kit = zipfile.ZipFile(screen.saves("Download the kit").path())
    facts = json.loads(kit.read("nanobots-kit.json"))
    assert (facts["ball_mm"], facts["clearance_mm"], facts["bed_mm"]) == (8, 0.3, [250, 180])
    assert facts["options"]["map"].count("\n") == 5


def test_a_game_with_no_editor_is_shown_by_a_picture_that_follows_its_options(screen):
    screen.go("#/").click("Design: ICBM Attack")
    picture = screen.find(".design-preview")
    narrow = picture.get_attribute("src")
    screen.find("[name=columns]").select_option("12")
    expect(picture).not_to_have_attribute("src", narrow)
    assert saved(screen).overrides == {"columns": 12}
