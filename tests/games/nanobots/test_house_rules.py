"""Drawn maps, placed motherships and the ships' table. The conformance samples play them."""

import pickle

import pytest

from tools.benchmarks.release_race import drawn_hexagon
from wartable import new_game
from wartable.engine import OptionError, Stream, Variant

pytestmark = pytest.mark.rules

SMALL = """
 . . . . . . . . .
. . . . .   . . . .
 . R . . * . . B .
. . . . .   . . . .
 . . . . . . . . .
"""


def board(**options):
    return new_game("nanobots", **options).state.board


def cores(**options):
    found = board(**options)
    return [found.name(found.core(seat)) for seat in (1, 2)]


def random_table(luck):
    ranges = {"speed": (0, 5), "reach": (1, 9), "shots": (0, 3)}
    return {name: [luck.randint(*ends) for _ in range(7)] for name, ends in ranges.items()}


def test_a_map_names_its_spaces_from_its_least_letter_and_row():
    assert cores(map=SMALL) == ["c3", "i3"]


def test_letters_go_on_after_z():
    row = ". " * 30
    assert cores(map=f" {row}\n. R {'. ' * 26}B .\n {row}") == ["b2", "ac2"]


def test_a_drawn_copy_of_the_standard_board_plays_the_same_games():
    games = [new_game("nanobots"), new_game("nanobots", map=drawn_hexagon())]
    assert games[0].variant.vocabulary == games[1].variant.vocabulary
    stream = Stream(3)
    for _ in range(400):
        legal = games[0].legal_moves()
        assert legal == games[1].legal_moves()
        move = legal[stream.below(len(legal))]
        for game in games:
            game.play(move)


@pytest.mark.parametrize(
    "pasted",
    [
        SMALL.replace(" ", "\u00a0"),
        SMALL.replace("\n", "\r\n"),
        SMALL.replace("\n", "\t\n\t"),
        SMALL.replace("\n", "  \n     "),
        SMALL.replace("R", "\u200er"),
        SMALL.splitlines(),
    ],
)
def test_a_pasted_map_is_the_same_variant(pasted):
    assert Variant.of("nanobots", None, {"map": pasted}) == new_game("nanobots", map=SMALL).variant


@pytest.mark.parametrize(
    ("drawn", "message"),
    [
        (SMALL.replace("   ", "\t"), "line 2 .* a tab"),
        (SMALL.replace("*", "#"), 'line 3 .* "#" is not a mark'),
        (SMALL.replace(" . R", ". R"), "line 3 .* out of step"),
        (SMALL.replace("*", "R"), "line 3 .* a second R"),
        (SMALL.replace("B", "."), "no line has the mark B"),
        (SMALL.replace("B .", ". B"), "line 3 .* not wholly"),
        (SMALL.replace("* . . B", "B . . ."), "line 3 .* 3 steps apart"),
        (SMALL + ". .\n .\n" * 13, "line 31 .* at most 30 rows"),
        (SMALL + ". " * 41, "line 6 .* at most 40"),
        ((" " + ". " * 26 + "\n" + ". " * 26 + "\n") * 14, "line 27 .* at most 700 spaces"),
    ],
)
def test_a_bad_map_is_refused_with_its_line_and_the_cause(drawn, message):
    with pytest.raises(OptionError, match=message):
        board(map=drawn)


def test_motherships_take_the_place_of_the_layout_or_of_a_maps_cores():
    assert cores(motherships="C17, q3") == ["c17", "q3"]
    assert cores(map=SMALL, motherships="i3 c3") == ["i3", "c3"]


@pytest.mark.parametrize(
    ("spaces", "message"),
    [
        ("j10 q3", "the centre"),
        ("c10 c17", "neighbouring"),
        ("c10 c10", "0 steps apart"),
        ("c10 k10", "not a dark-grey space"),
        ("c10", "takes two spaces"),
    ],
)
def test_motherships_follow_the_designers_rule(spaces, message):
    with pytest.raises(OptionError, match=message):
        board(motherships=spaces)


@pytest.mark.parametrize(
    "given",
    [
        {"speed.fighter": "3"},
        {"speed": {"Fighter": 3}},
        {"speed": "[6, 5, 4, 3, 3, 1, 0]"},
        {"speed": [6, 5, 4, 3, 3, 1, 0]},
    ],
)
def test_one_entry_of_the_ships_table_can_be_changed(given):
    variant = pickle.loads(pickle.dumps(Variant.of("nanobots", None, given)))
    assert variant.options["speed"] == (6, 5, 4, 3, 3, 1, 0)
    assert variant.label == "standard, speed.fighter=3"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"reach.figter": 3}, 'did you mean "fighter"'),
        ({"reach.bit": 0}, "reach.bit must be from 1 to 12"),
        ({"shots": 2}, "takes 7 numbers"),
    ],
)
def test_a_bad_table_is_refused(given, message):
    with pytest.raises(OptionError, match=message):
        Variant.of("nanobots", None, given)
