"""The art, rule pages and tutorials of ICBM Attack and Kamikaze Nanobots."""

import math
import re
import tomllib
from collections import Counter
from xml.etree import ElementTree

import pytest

from tests.helpers import played
from wartable.engine import Game, Stream, Variant, find_entry
from wartable.engine.display.pictures import SVG, read_art
from wartable.engine.display.rulebook import rulebook
from wartable.engine.variant import telling_variants
from wartable.games.nanobots.art import PITCH, layout
from wartable.games.nanobots.rules.geometry import board_of

GAMES = ("icbm", "nanobots")
EXTREMES = [
    pytest.param(variant, id=f"{name}, {variant.label}")
    for name in GAMES
    for variant in telling_variants(find_entry(name))
]


def symbols_shown(svg):
    """How often each symbol is placed, once every reference is found to lead somewhere."""
    root = ElementTree.fromstring(svg)
    defined = {element.get("id") for element in root.iter()}
    assert set(re.findall(r'(?:href="#|url\(#)([\w-]+)', svg)) <= defined
    return Counter(use.get("href")[1:] for use in root.findall(f"{{{SVG}}}use"))


@pytest.mark.slow
@pytest.mark.parametrize("variant", EXTREMES)
def test_the_picture_and_the_rule_page_render_at_the_ends_of_each_range(variant):
    game, dice = Game(variant), Stream(1)
    while not game.over and len(game.played) < 60:
        moves = game.legal_moves()
        game.play(moves[dice.below(len(moves))])
    assert symbols_shown(game.view().svg())

    plan = variant.entry.hooks.art.layout(variant.options)
    named = {word for move in variant.vocabulary for word in re.findall(r" ([a-z]\d+)", move)}
    assert sorted(space.name for space in plan.spaces) == sorted(named)
    corners = [corner for space in plan.spaces for corner in space.outline]
    assert all(0 < x < plan.width and 0 < y < plan.height for x, y in corners)

    book = rulebook(variant)
    assert re.findall(r"\]\((\w+)\.svg\)", book.markdown) == list(book.figures)
    assert variant.entry.credit in book.markdown
    assert all(quote.startswith("> **Ruling.**") for quote in re.findall("(?m)^>.*", book.markdown))


@pytest.mark.parametrize(
    ("name", "options", "passage"),
    [
        ("icbm", {"hit": 6, "markers": 1}, "Put up to 1 targeting marker on"),
        ("icbm", {"hit": 6, "markers": 1}, "**6** destroys one warhead"),
        ("icbm", {"must_survive": 2}, "at least 2 of your 4 cities are still standing"),
        ("icbm", {"warheads": 4}, "chance picks 2 columns to stay empty"),
        ("nanobots", {"radius": 5, "core": "attrition"}, "a hexagon of 91 spaces"),
        ("nanobots", {"radius": 5, "core": "attrition"}, "Emptying the enemy core wins."),
    ],
)
def test_the_rule_page_tells_this_variant(name, options, passage):
    assert passage in rulebook(Variant.of(name, None, options)).markdown


def test_the_sky_shows_each_city_warhead_and_marker():
    game = played("icbm", "city a; city b; city d; city f; aim b2; aim b2; aim e2")
    assert symbols_shown(game.view().svg()) == {"icbm-city": 4, "icbm-warhead": 6, "icbm-marker": 2}


def test_the_hex_board_shows_each_ship_at_its_size_with_booster_and_cover():
    moves = "d12 9; d12 4; roll; d12 6; keep; dock e10 6 boost; dock e9 2; launch"
    shown = symbols_shown(
        played("nanobots", f"{moves}; select e10; shield e9", "boosted").view().svg()
    )
    wanted = {"red-6": 1, "red-2": 1, "booster": 1, "shield": 1, "outer-blue-7": 6, "core-red-7": 1}
    assert {name: shown[f"nanobots-{name}"] for name in wanted} == wanted


def test_hexes_that_are_neighbours_in_the_rules_are_one_pitch_apart():
    options = Variant.of("nanobots", "flank").options
    board, at = board_of(options), {space.name: space for space in layout(options).spaces}
    for space, name in enumerate(board.names):
        for other in (at[board.name(step)] for step in board.neighbours(space)):
            apart = math.dist((at[name].x, at[name].y), (other.x, other.y))
            assert apart == pytest.approx(PITCH, abs=0.02)
    assert at["q3"].kind == "core-blue"
    assert at["q3"].y < at["j10"].y


@pytest.mark.parametrize("name", GAMES)
def test_the_art_keeps_to_its_own_names_and_has_a_cover(name):
    art = read_art(find_entry(name).file("art.svg"))
    assert f"{name}-cover" in art
    assert all(key.startswith(f"{name}-") and "style" not in art[key] for key in art)


@pytest.mark.parametrize("name", GAMES)
def test_the_tutorial_is_a_legal_game_that_the_learner_wins(name):
    tutorial = tomllib.loads(find_entry(name).file("tutorial.toml").read_text("utf-8"))
    script = [step.get(key, "") for step in tutorial["step"] for key in ("play", "then")]
    moves = ";".join([tutorial.get("moves", ""), *script])
    assert played(name, moves, tutorial.get("preset"), **tutorial.get("options", {})).winners == [1]
