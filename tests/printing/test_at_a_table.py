"""What a real table needs: a neutral poster, areas to hand, markers, screens and images."""

import subprocess
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from tests.printing.kits import HOUSE_RULES, kit_of, ordered
from tests.printing.measuring import centres, pages, words
from wartable.games.nanobots import art
from wartable.printing.output.images import pictures_of

pytestmark = pytest.mark.slow
POSTER = ordered("nanobots", paper="a0", only="paper")
DRAWN = ordered("nanobots", HOUSE_RULES, only="paper")


def board_of(order):
    return order.variant.entry.hooks.kit.on_paper(order).boards[0]


def read(order, name):
    return " ".join(
        map(words, pages(kit_of(order).files[f"{order.variant.entry.name}-{name}.pdf"]))
    )


@pytest.fixture(scope="module")
def poster():
    """Its pixels, one to a millimetre."""
    command = ["pdftoppm", "-r", "25.4", "-"]
    pixels = subprocess.check_output(command, input=kit_of(POSTER).files["nanobots-board.pdf"])
    return np.array(Image.open(BytesIO(pixels)), int)


def test_the_poster_marks_seven_dark_grey_spaces_and_leaves_all_others_alike(poster):
    (page,) = pages(kit_of(POSTER).files["nanobots-board.pdf"])
    shades = [tuple(poster[round(y) - 5, round(x)]) for x, y in centres(page, 6, 42)]
    dark, pale = sorted(set(shades))
    assert (shades.count(dark), shades.count(pale)) == (7, 264) and max(dark) < 140


def test_the_poster_is_the_same_wherever_the_motherships_stand():
    for options in ({"layout": "flank"}, {"motherships": "c17 q3"}):
        assert board_of(ordered("nanobots", options, "a0")) == board_of(POSTER)


def test_each_player_has_in_play_on_their_right(poster):
    height, width, _ = poster.shape

    def is_green(x, y):
        red, green, _ = poster[round(y * height), round(x * width)]
        return green > red

    assert [is_green(x, 0.92) for x in (0.1, 0.9)] == [False, True]
    assert [is_green(x, 0.05) for x in (0.1, 0.9)] == [True, False]


def test_loose_areas_say_on_which_side_they_go():
    assert read(DRAWN, "areas").count("In-Play: lay it on your right") == 2


def test_there_is_a_marker_for_each_ship_and_a_track_up_to_the_turn_limit():
    wanted = {"Finished markers": 24, "Turn track": 1, "Turn track markers": 2}
    assert wanted.items() <= kit_of(DRAWN).facts["pieces"].items()
    assert "drawn at the end of turn 40" in read(DRAWN, "pieces")


def test_the_kit_of_a_drawn_board_has_its_spaces_and_its_ships():
    said = read(DRAWN, "board")
    assert all(space.name in said for space in art.layout(DRAWN.variant.options).spaces)
    assert "Fighter91–53115" in read(DRAWN, "ship-reference").replace(" ", "")
    assert "core is on c3" in read(DRAWN, "player-aid")


def test_the_centre_rule_brings_rings_on_the_board_and_a_track_for_the_lead():
    order = ordered("nanobots", {"radius": 5, "centre": 4}, only="paper")
    assert board_of(order).markup.count('r="45"') == 7 and 'r="45"' not in board_of(POSTER).markup
    assert "4 points or more behind" in read(order, "pieces")


def test_each_airships_captain_gets_a_screen():
    said = read(ordered("airships", {"players": 3}, "letter", only="paper"), "screens")
    assert said.count("What you find") == 3 and "Captain Green" in said


def test_images_are_at_true_size_with_the_credit_and_only_pieces_are_see_through():
    order = ordered("airships", {"players": 2, "levels": 1}, only="3d", images=True)
    kit = kit_of(order)
    listed = {each["file"]: each for each in kit.facts["images"]}
    assert set(listed) == {name for name in kit.files if name.endswith(".png")}
    images = {name: Image.open(BytesIO(kit.files[name])) for name in listed}
    for name, image in images.items():
        size = [pixels / image.info["dpi"][0] * 25.4 for pixels in image.size]
        assert size == pytest.approx(listed[name]["size_mm"], abs=0.1), name
        assert image.info["Copyright"] == order.variant.entry.credit
    assert listed["png/airships-board.png"]["size_mm"][0] == 3 * 48 + 24
    assert images["png/airships-board.png"].getextrema()[3] == (255, 255)
    assert images["png/airships-token-red-airship.png"].getextrema()[3] == (0, 255)


def test_a_poster_as_an_image_stays_within_what_a_virtual_tabletop_takes():
    board = pictures_of(POSTER.variant.entry.hooks.kit.on_paper(POSTER))[0]
    assert 8100 < max(board.drawing.size) / 25.4 * board.dpi <= 8192
