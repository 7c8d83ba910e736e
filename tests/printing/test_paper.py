"""The PDFs, measured and read."""

import subprocess
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from tests.printing.kits import GAMES, HOUSE_RULES, LARGEST, SMALLEST, kit_of, ordered
from tests.printing.measuring import centres, fonts_of, pages, paths, sheet_size, strokes, words
from wartable.engine import Variant, WartableError
from wartable.engine.display.rulebook import player_aid
from wartable.engine.variant import telling_variants
from wartable.games.nanobots import art
from wartable.printing.making import make_kit, trophy_pdf
from wartable.printing.paper import fonts

pytestmark = pytest.mark.slow
SHEETS = {"A4": (210, 297), "Letter": (215.9, 279.4), "A0": (841, 1189)}
ORDERS = {
    **{game: ordered(game) for game in GAMES},
    "icbm-largest": ordered("icbm", LARGEST["icbm"] | {"mirv": True}, "letter", only="paper"),
    "airships-largest": ordered("airships", LARGEST["airships"], "letter", only="paper"),
    "nanobots-drawn": ordered("nanobots", HOUSE_RULES, only="paper"),
    "nanobots-largest": ordered("nanobots", LARGEST["nanobots"], "a0", only="paper"),
    **{
        f"{g}-smallest": ordered(g, SMALLEST[g], "a0", only="paper", ink_saving=True) for g in GAMES
    },
}


def document(order, name):
    return pages(kit_of(order).files[f"{order.variant.entry.name}-{name}.pdf"])


@pytest.mark.parametrize("order", ORDERS.values(), ids=ORDERS)
def test_every_sheet_has_its_papers_size_a_true_ruler_and_the_credit_as_text(order, tmp_path):
    for name, pdf in kit_of(order).files.items():
        if name.endswith(".pdf"):
            paper = order.paper.title if "board" in name or order.paper.title != "A0" else "A4"
            (tmp_path / name).write_bytes(pdf)
            read = subprocess.check_output(
                ["pdftotext", "-raw", tmp_path / name, "-"], encoding="utf-8"
            )
            for page, said in zip(pages(pdf), read.split("\f")[:-1], strict=True):
                assert sorted(sheet_size(page)) == pytest.approx(SHEETS[paper], abs=0.01), name
                assert "".join(order.variant.entry.credit.split()) in "".join(said.split()), name
                assert "100 mm" in said and "Adapted" in said, name
            assert PdfReader(BytesIO(pdf)).viewer_preferences["/PrintScaling"] == "/None", name
            last = pages(pdf)[-1]
            assert any(ends[0, 1] > sheet_size(last)[1] - 25 for ends in strokes(last, 100)), name
    assert len(document(order, "player-aid")) == 1


@pytest.mark.parametrize(
    ("order", "corners", "pitch", "spaces"),
    [
        (ordered("icbm"), 4, 26, 48),
        (ordered("icbm", paper="letter", only="paper"), 4, 26, 48),
        (ordered("nanobots", paper="a0", only="paper"), 6, 42, 271),
        (ordered("nanobots", paper="a0", only="paper", ball_mm=8), 6, 36, 271),
    ],
)
def test_the_board_is_on_one_sheet_at_true_scale(order, corners, pitch, spaces):
    (page,) = document(order, "board")
    middles = centres(page, corners, pitch)
    apart = np.linalg.norm(middles[:, None] - middles, axis=2) + 1e3 * np.eye(len(middles))
    assert apart.min(axis=1) == pytest.approx([pitch] * spaces, abs=0.02)
    assert kit_of(order).facts["pitch_mm"] == pitch
    assert (middles > pitch / 2 + 9).all() and (middles + pitch / 2 + 9 < sheet_size(page)).all()


def test_the_poster_names_every_space_and_has_both_players_areas():
    order = ordered("nanobots", paper="a0", only="paper")
    said = words(document(order, "board")[0])
    assert all(space.name in said for space in art.layout(order.variant.options).spaces)
    assert (said.count("In-Play"), said.count("Out-of-Play")) == (2, 2)


def test_a_board_too_large_for_one_poster_takes_two_and_its_map_goes_on_a4():
    order = ORDERS["nanobots-largest"]
    assert [len(document(order, name)) for name in ("board", "assembly-map", "areas")] == [2, 1, 4]


def test_each_level_of_airships_is_at_true_scale_and_names_its_spaces():
    levels = document(ordered("airships"), "board")
    assert [len(centres(page, 4, 48)) for page in levels] == [9, 9, 9]
    assert all(f"c3/{level}" in words(page) for level, page in enumerate(levels, 1))


def test_tiles_cut_at_their_crop_marks_overlap_and_join_into_the_whole_board():
    order = ordered("nanobots", {"radius": 5}, "letter", only="paper")
    assembly, *tiles = document(order, "board")
    assert "Assembly map" in words(assembly) and len(tiles) == 6
    joined = []
    for index, tile in enumerate(tiles):
        row, column = divmod(index, 3)
        assert f"tile {index + 1} of 6 (row {row + 1}, column {column + 1})" in words(tile)
        marks = strokes(tile, 4)
        xs, ys = (
            sorted({m[0, a].round(2) for m in marks if abs(m[0, a] - m[1, a]) < 0.01})
            for a in (0, 1)
        )
        assert len(marks) == 8
        low, high = np.array([xs, ys]).T
        assert any(
            np.allclose(np.ptp(path, axis=0), high - low + 10, atol=0.03) for path in paths(tile)
        )
        middles = centres(tile, 6, 42)
        inside = middles[((middles > low - 0.1) & (middles < high - 0.1)).all(axis=1)]
        joined += list(inside - low + (high - low) * (column, row))
    plan = art.layout(order.variant.options)
    wanted = np.array([(space.x, space.y) for space in plan.spaces]) * 42 / art.PITCH
    joined, wanted = (each - np.mean(each, axis=0) for each in (np.array(joined), wanted))
    assert len(joined) == len(wanted)
    assert np.linalg.norm(joined[:, None] - wanted, axis=2).min(axis=0).max() < 0.1


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (
            ordered("nanobots", one_sheet=True, only="paper"),
            "too large for one sheet of A4.*15 tiles",
        ),
        (ordered("nanobots", {"radius": 12}, "a0", one_sheet=True, only="paper"), "sheet of A0"),
        (ordered("nanobots", {"radius": 12}, ball_mm=20, only="paper"), "sheets of A4.*--paper a0"),
    ],
)
def test_a_board_too_large_for_the_paper_is_refused(order, cause):
    with pytest.raises(WartableError, match=cause):
        make_kit(order)


@pytest.mark.parametrize(
    ("name", "pieces", "side", "squares"),
    [
        ("icbm", {"Cities": 4, "Targeting markers": 4, "Warheads": 20}, 22, 28),
        ("icbm-largest", {"Cities": 12, "Targeting markers": 12, "Warheads": 168}, 22, 192),
        ("airships", {"Airships": 4, "Hull tracks": 4, "Hull counters": 4}, 14, 4),
        ("nanobots", {"Ships": 48, "Red mothership": 7, "Shield markers": 12}, 0.36 * 42, 28),
        ("nanobots-largest", {"Ships": 96, "Shield markers": 24, "Boosters": 6}, 0.3 * 42, 6),
    ],
)
def test_there_are_pieces_enough_for_the_variant(name, pieces, side, squares):
    assert pieces.items() <= kit_of(ORDERS[name]).facts["pieces"].items()
    assert sum(len(centres(page, 4, side)) for page in document(ORDERS[name], "pieces")) == squares


def test_the_rulebook_and_the_aid_give_this_variants_numbers():
    for name in ("rulebook", "player-aid"):
        assert "12 waves of 12 warheads" in " ".join(
            map(words, document(ORDERS["icbm-largest"], name))
        )


@pytest.mark.parametrize("game", GAMES)
def test_the_aid_can_be_written_at_the_ends_of_every_range(game):
    for variant in telling_variants(Variant.of(game).entry):
        aid = player_aid(variant)
        assert all(f"({name}.svg)" in aid.markdown for name in aid.figures) and aid.figures


def test_the_parts_list_shows_each_part_and_says_what_to_buy():
    order = ordered("nanobots")
    listing = document(order, "parts-list")
    said = " ".join(map(words, listing))
    assert sum(len(page.images) for page in listing) == len(kit_of(order).facts["parts"]) + 1
    for passage in (
        "48 white",
        "210 red and 210 blue balls",
        "14 black balls",
        "not yet on a printer",
    ):
        assert passage in said


def rendered(pdf, folder):
    (folder / "in.pdf").write_bytes(pdf)
    subprocess.run(
        ["pdftoppm", "-r", "40", "-l", "2", folder / "in.pdf", folder / "page"], check=True
    )
    files = sorted(folder.glob("page*.ppm"))
    pixels = np.vstack([np.array(Image.open(file), int).reshape(-1, 3) for file in files])
    for file in files:
        file.unlink()
    return pixels


@pytest.mark.parametrize("game", GAMES)
def test_the_ink_saving_style_has_no_colour_and_little_ink(game, tmp_path):
    only = None if game == "icbm" else "paper"
    for name, pdf in kit_of(ordered(game, ink_saving=True, only=only)).files.items():
        if name.endswith(".pdf"):
            pixels = rendered(pdf, tmp_path)
            assert np.ptp(pixels, axis=1).max() <= 2, name
            assert 1 - pixels.mean() / 255 < 0.2, name


def test_the_night_sky_takes_a_tenth_of_the_ink_when_ink_is_saved(tmp_path):
    full, saved = (
        255
        - rendered(
            kit_of(ordered("icbm", ink_saving=saving)).files["icbm-board.pdf"], tmp_path
        ).mean()
        for saving in (False, True)
    )
    assert saved < full / 10


@pytest.mark.parametrize(
    "name",
    ['#read("x") $y$ *z* \\', "<b>&amp;</b> {{ 7 * 7 }}", "Zoë Łukasz Дарья Νίκη", "W" * 80],
)
def test_a_winners_name_is_pure_text_and_stays_on_its_plate(name, tmp_path):
    (tmp_path / "trophy.pdf").write_bytes(trophy_pdf(Variant.of("airships"), name))
    plate = [round(mm * 72 / 25.4) for mm in (63, 214, 84, 28)]
    crop = [
        str(word) for pair in zip(("-x", "-y", "-W", "-H"), plate, strict=True) for word in pair
    ]
    command = ["pdftotext", "-raw", "-l", "1", *crop, tmp_path / "trophy.pdf", "-"]
    assert "".join(subprocess.check_output(command, encoding="utf-8").split()) == "".join(
        name.split()
    )


@pytest.mark.parametrize("name", ["דניאל", "ليلى", "Արամ", "ნინო"])
def test_other_alphabets_need_no_font_of_the_computers(name):
    assert fonts.font_for(name) == fonts.FALLBACK
    cup = pages(trophy_pdf(Variant.of("airships"), name))[0]
    assert "by hand" not in words(cup)
    assert any("DejaVuSans-Bold" in font["/BaseFont"] for font in fonts_of(cup))


def test_a_name_that_no_font_can_write_leaves_a_line_and_says_so(monkeypatch):
    ours = fonts.load_fonts(of_system=False)
    monkeypatch.setattr(fonts, "load_fonts", lambda of_system: ours)
    kit = make_kit(ordered("airships", winner="Li 李", only="paper"))
    assert '"李"' in kit.notes[0]
    cup, pocket = map(words, pages(kit.files["airships-trophy.pdf"]))
    assert "by hand" in cup and "Li" not in cup and "sweets" in pocket


def test_a_name_is_cleaned_of_what_cannot_be_printed():
    airships = Variant.of("airships")
    assert trophy_pdf(airships, " Zoe\u0308\0\n\tB\udc80 ") == trophy_pdf(airships, "Zoë B")
