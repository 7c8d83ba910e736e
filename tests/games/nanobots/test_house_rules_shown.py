"""House rules reach every text and picture, and no standard number is left behind."""

import re
import tomllib
from pathlib import Path
from random import Random

import pytest

import wartable
from tests.helpers import played
from wartable.cli.flags import choose_variant
from wartable.engine import Game, IllegalMoveError, RecordError, Variant
from wartable.engine.display.rulebook import player_aid, rulebook
from wartable.engine.files.records import parse_record, split_moves
from wartable.engine.state import legal_moves
from wartable.games.nanobots import art, encoding, rule_text, statistics, terminal
from wartable.games.nanobots.refusals import explain
from wartable.games.nanobots.rules.geometry import board_of

SAMPLES = sorted((Path(__file__).parents[2] / "conformance").glob("nanobots-1[2-7].toml"))
MOAT = """
 . . . . . . . . .
. . . . .   . . . .
 . R . . * . . B .
. . . . .   . . . .
 . . . . . . . . .
"""
START = "d12 9; d12 4; steady"


def variant(**options):
    return Variant.of("nanobots", None, options)


def refusal(moves, move, **options):
    with pytest.raises(IllegalMoveError) as refused:
        played("nanobots", moves, **options).play(move)
    return str(refused.value)


def plain(markup):
    return re.sub(r"\[[^]]*\]", "", markup)


@pytest.mark.slow
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_whole_game_is_told_counted_and_encoded(path):
    record = wartable.load_game(path)
    game, shapes = Game(record.variant), set()
    before = record.variant.start()
    for move in record.moves[:400]:
        number, after = record.variant.numbers[move], before.copy()
        after.play(number)
        assert {name for _, name in statistics.count(before, number, after)} <= {*statistics.COUNTS}
        game.play(move)
        blocks = encoding.features(game.view(1))
        assert all(min(block) >= 0 and max(block) <= 1 for block in blocks.values()), move
        shapes.add(tuple(map(len, blocks.values())))
        before = after
    assert len(shapes) == 1
    shots = [event.facts for event in game.view().history if event.kind == "shoot"]
    assert all((shot["line"][0], shot["line"][-1]) == (shot["from"], shot["to"]) for shot in shots)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_the_picture_holds_every_space_and_puts_the_areas_on_none(path):
    view = Game(parse_record(path.read_bytes()).variant).view()
    plan = art.layout(view.options)
    assert {space.name for space in plan.spaces} == set(board_of(view.options).names)
    corners = [corner for space in plan.spaces for corner in space.outline]
    assert all(0 < x < plan.width and 0 < y < plan.height for x, y in corners)
    areas = re.findall(r'<rect x="(\S+)" y="(\S+)" width="(\S+)" height="(\S+)" rx', view.svg())
    boxes = [tuple(map(float, area)) for area in areas[-4:]]
    assert len(boxes) == 4
    for left, top, width, height in boxes:
        assert not any(left < x < left + width and top < y < top + height for x, y in corners)


def test_the_terminal_draws_a_map_with_its_gaps_letters_and_ships_table():
    view = Game(variant(map=MOAT, reach=[9] * 7)).view()
    lines = plain(terminal.draw(view)).splitlines()
    assert lines[:6] == [
        "   1  o   o   o   .   .   .   o   o   o",
        " 2  o   #7  #7  o   .       o   #7  #7  o",
        "   3  #7  @7  #7  o   .   o   #7  @7  #7  k",
        " 4  o   #7  #7  o   .       o   #7  #7  o",
        "   5  o   o   o   .   .   .   o   o   o   j",
        "        a   b   c   d   e   f   g   h   i",
    ]
    assert "reach 9 9 9 9 9 9 9" in "".join(lines)


def test_the_view_counts_shots_and_gives_sight_to_any_ship_that_shoots():
    moves = f"{START}; dock e10 1; dock e9 3; launch; select e10; move o10; shoot p10"
    board = played("nanobots", moves, speed=[12] * 7, shots=[3, 0, 0, 0, 0, 0, 0]).view().board
    assert (board["phase"], board["shots_left"]) == ("fired", 2)
    assert board["ships"]["o10"]["sight"] and not board["ships"]["e9"]["sight"]


def test_refusals_give_the_house_rule():
    droid = f"{START}; dock e10 3; launch; select e10"
    assert "only Bits and Nukes can" in refusal(droid, "shoot p10", shots=[1, 0, 0, 1, 0, 0, 0])
    assert "no ship can" in refusal(droid, "shoot p10", shots=[0] * 7)
    assert "sees at most 10 spaces" in refusal(droid, "shoot p10", reach=[10] * 7)
    assert "moves at most 1 space" in refusal(droid, "move g10", speed=[1] * 7)
    again = refusal(f"{droid}; shoot p10", "end", reach=[11] * 7, shots=[3] * 7)
    assert "a Droid may only shoot twice more" in again
    across = f"{START}; dock e2 7; launch; select e2"
    assert "gap" in refusal(across, "shoot i2", map=MOAT)


@pytest.mark.slow
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_move_has_a_reason_against_it_just_when_it_is_illegal(path):
    game = wartable.load_game(path)
    rules, state = game.variant, game.variant.start()
    for count, move in enumerate(game.moves[:240]):
        if count % 11 == 0:
            allowed = {spelt for spelt in rules.vocabulary if explain(state, spelt) is None}
            assert allowed == {rules.vocabulary[number] for number in legal_moves(state)}
        state.play(rules.numbers[move])


def test_a_refusal_knows_spaces_of_two_letters():
    wide = wartable.load_game(SAMPLES[4]).after(5)
    with pytest.raises(IllegalMoveError, match="ab4 is not one of Red's docks"):
        wide.play("dock ab4 3")


def test_a_map_and_a_table_are_saved_as_people_would_write_them():
    rules = variant(map=MOAT, **{"speed.fighter": 3})
    saved = str(Game(rules).record())
    assert f'map = """{MOAT}"""' in saved and "speed = [6, 5, 4, 3, 3, 1, 0]" in saved
    assert parse_record(saved).variant == rules
    assert tomllib.loads(saved)["options"]["map"] == MOAT[1:]


def test_a_fault_in_a_files_map_is_put_on_its_own_line():
    saved = f'game = "nanobots"\n[options]\nmap = """\n{MOAT.replace("*", "x")}"""'
    assert "x" in saved.splitlines()[7 - 1]
    with pytest.raises(RecordError, match=r'line 7: map, line 3 .*"x" is not a mark'):
        parse_record(saved)


def test_a_label_names_a_few_changed_entries_and_lists_many():
    rules = variant(map=MOAT, reach=[9] * 7, **{"speed.bit": 1})
    assert rules.label == "standard, own map, speed.bit=1, reach=9,9,9,9,9,9,9"


def test_a_map_on_the_command_line_keeps_its_first_rows_indentation():
    given = choose_variant("nanobots", None, [f"map={MOAT[1:-1]}"], None)
    assert given == variant(map=MOAT)


@pytest.mark.slow
def test_the_rule_page_and_the_aid_give_the_house_rules():
    rules = variant(map=MOAT, speed=[2] * 7, reach=[9] * 7, shots=[3, 0, 0, 0, 1, 0, 0])
    book, aid = rulebook(rules).markdown, player_aid(rules).markdown
    for passage in (
        "a drawn map of 45 spaces",
        "Red's core stands on **c3** and Blue's on **i3**",
        "Red has 11 docks and Blue has 11",
        "| 1 | Bit | 2 | 9 | 3 |",
        "A Bit may shoot three times",
        "sees 9 spaces each way",
        "| `radius` | not used |",
    ):
        assert passage in book
    for standard in (
        "hexagon of",
        "twelve spaces",
        "Fighter may shoot twice",
        "empty cell",
        "radius 7",
    ):
        assert standard not in book
    assert "| **Steps** | 2 | 2 | 2 | 2 | 2 | 2 | 2 |" in aid


def tables(seed):
    choose = Random(seed).choice
    return {
        "speed": [choose([0, 0, 1, 2, 3, 12]) for _ in range(7)],
        "reach": [choose([1, 2, 3, 5, 9, 12]) for _ in range(7)],
        "shots": [choose([0, 0, 0, 1, 3]) for _ in range(7)],
    }


@pytest.mark.slow
@pytest.mark.parametrize("table", [{}, *map(tables, range(25))])
def test_what_a_diagram_shows_is_legal_under_the_house_rules(table):
    rules = variant(**table)
    speed = rules.options["speed"]
    for name, example in rule_text.variables(rules.options)["examples"].items():
        if example is None:
            continue
        game = Game(variant(**example["options"]), split_moves(example["moves"]))
        ships = game.view().board["ships"]
        paths = [arrow.split(">") for arrow in example["arrows"].split()]
        if name == "moving":
            assert len(paths[0]) - 1 <= speed[ships[paths[0][0]]["size"] - 1]
        elif name == "cluster":
            shifts = game.view().board["cluster"]["shifts"]
            assert all(shifts <= speed[ship["size"] - 1] for ship in ships.values())
        elif paths:
            origin = paths[0][0]
            if name == "sight":
                assert ships[origin]["sight"] == [end for _, end in paths]
            game.play(f"select {origin}")
            assert f"shoot {paths[0][-1]}" in game.legal_moves()
