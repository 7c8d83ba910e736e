"""One test for each rule and each Ruling, named after it."""

from itertools import product

import pytest

import wartable
from tests.helpers import played
from wartable.engine import IllegalMoveError, OptionError, Stream

pytestmark = pytest.mark.rules

SMALL = {"columns": 3, "rows": 4, "cities": 1, "must_survive": 1, "warheads": 3, "waves": 1}
FOUR_CITIES = "city a; city b; city c; city d"


def dice(faces):
    return "; ".join(f"d6 {face}" for face in faces)


def drop(warheads, turns=1):
    """Turns in which nothing is aimed and so many warheads fall straight."""
    return "; ".join([f"fire; {dice('3' * warheads)}"] * turns)


def small(moves, **options):
    """Three columns and four rows, with one city on b and one full wave."""
    return played("icbm", f"city b; {moves}", **{**SMALL, **options})


def above_the_city(moves, **options):
    """The last turn of a small game, with warheads on a3, b3 and c3."""
    return small(f"{drop(3, turns=2)}; {moves}", **options)


def state(game):
    return game.position()["state"]


def awaited(game):
    die = game.view().board["die"]
    return die and (die["for"], die["space"])


@pytest.mark.parametrize(
    ("preset", "changes"),
    [
        ("standard", {}),
        ("easy", {"cities": 3, "must_survive": 1}),
        ("hard", {"hit": 5, "mirv": True}),
    ],
)
def test_the_three_levels_have_the_published_numbers(preset, changes):
    standard = {"columns": 6, "rows": 8, "cities": 4, "must_survive": 4, "markers": 4}
    standard |= {"waves": 3, "warheads": 6, "hit": 4, "mirv": False}
    assert wartable.new_game("icbm", preset).variant.options == standard | changes


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("columns", 3, 12),
        ("rows", 4, 16),
        ("cities", 1, 6),
        ("must_survive", 1, 3),
        ("markers", 0, 12),
        ("waves", 1, 12),
        ("warheads", 1, 6),
        ("hit", 2, 6),
    ],
)
def test_an_option_stops_at_each_end_of_its_range(name, low, high):
    base = {"cities": 3, "must_survive": 1, "warheads": 3}
    for value in (low, high):
        assert wartable.new_game("icbm", **base | {name: value}).variant.options[name] == value
    for value in (low - 1, high + 1):
        with pytest.raises(OptionError, match=name):
            wartable.new_game("icbm", **base | {name: value})


def test_the_player_places_each_city_in_a_free_column():
    game = played("icbm", "city f; city b")
    assert state(game) == {"cities": ["b", "f"], "warheads": {}, "markers": {}, "wave": 0}
    assert game.to_move == 1


def test_ruling_one_city_to_a_space():
    assert played("icbm", "city f; city b").legal_moves() == [f"city {c}" for c in "acde"]


def test_the_first_wave_puts_a_warhead_in_each_space_of_row_1():
    game = played("icbm", FOUR_CITIES)
    assert state(game)["warheads"] == {f"{column}1": 1 for column in "abcdef"}
    assert state(game)["wave"] == 1


def test_ruling_chance_picks_the_gaps_one_at_a_time_among_those_not_yet_picked():
    game = played("icbm", f"{FOUR_CITIES}; gap c", warheads=4)
    assert game.to_move == "chance"
    assert game.legal_moves() == [f"gap {column}" for column in "abdef"]


def test_ruling_a_short_wave_is_on_the_board_and_counted_once_the_last_gap_is_picked():
    game = played("icbm", f"{FOUR_CITIES}; gap c", warheads=4)
    assert (state(game)["wave"], state(game)["warheads"]) == (0, {})
    game.play("gap a")
    assert state(game)["wave"] == 1
    assert state(game)["warheads"] == {"b1": 1, "d1": 1, "e1": 1, "f1": 1}


def test_ruling_each_wave_has_gaps_of_its_own():
    game = small(f"gap a; {drop(2, turns=2)}", warheads=2, waves=2)
    assert game.legal_moves() == ["gap a", "gap b", "gap c"]


def test_a_marker_goes_on_any_space():
    spaces = {f"aim {column}{row}" for column in "abc" for row in range(1, 5)}
    assert set(small("").legal_moves()) == spaces | {"fire"}


def test_markers_stack_up_to_their_number():
    game = small("aim a2; aim a2; aim c1", markers=3)
    assert state(game)["markers"] == {"a2": 2, "c1": 1}
    assert game.legal_moves() == ["fire"]


def test_ruling_markers_may_be_left_unplaced():
    assert small("aim a2; fire").to_move == "chance"


def test_with_no_markers_the_player_still_fires():
    assert small("", markers=0).legal_moves() == ["fire"]


@pytest.mark.parametrize(("face", "column"), list(enumerate("aabbcc", 1)))
def test_a_warhead_goes_down_and_left_on_1_2_or_right_on_5_6(face, column):
    game = small(f"gap a; gap c; fire; d6 {face}", warheads=1)
    assert state(game)["warheads"] == {f"{column}2": 1}


@pytest.mark.parametrize("faces", ["135", "246"])
def test_a_warhead_that_would_leave_the_board_goes_straight_down(faces):
    assert state(small(f"fire; {dice(faces)}"))["warheads"] == {"a2": 1, "b2": 1, "c2": 1}


def test_warheads_move_from_the_row_nearest_the_cities_left_to_right_stacked_ones_singly():
    game = small(f"{drop(3)}; fire; {dice('533')}; fire", waves=2, rows=6)
    order = []
    while game.to_move == "chance":
        order.append(awaited(game)[1])
        game.play("d6 3")
    assert order == ["b3", "b3", "c3", "a1", "b1", "c1"]


def test_a_warhead_moves_when_its_die_is_rolled():
    assert state(small("fire; d6 6"))["warheads"] == {"b2": 1, "b1": 1, "c1": 1}


def test_each_warhead_on_a_standing_city_gets_a_mirv_check_left_to_right():
    options = SMALL | {"cities": 2, "mirv": True}
    game = played("icbm", f"city c; city a; {drop(3, 2)}; fire; {dice('353')}", **options)
    checks = []
    while not game.over:
        checks.append(awaited(game))
        game.play("d6 1")
    assert checks == [("mirv", "a4"), ("mirv", "c4"), ("mirv", "c4")]


def test_a_warhead_on_ruins_or_open_ground_gets_no_mirv_check():
    first = f"city a; city b; gap b; gap c; {drop(1, 2)}; gap b; gap c; {drop(2)}; d6 1"
    options = SMALL | {"cities": 2, "mirv": True, "warheads": 1, "waves": 2}
    assert played("icbm", f"{first}; {drop(1, 2)}", **options).winners == [1]


def test_without_mirv_there_is_no_check():
    assert above_the_city(drop(3)).over


@pytest.mark.parametrize(("face", "parts"), [(5, 1), (6, 3)])
def test_a_6_gives_a_warhead_three_parts_and_it_still_counts_as_one(face, parts):
    game = above_the_city(f"aim b4; {drop(3)}; d6 {face}", mirv=True)
    assert game.view().board["parts"] == {"b4": [parts]}
    assert state(game)["warheads"]["b4"] == 1


@pytest.mark.parametrize("hit", range(2, 7))
def test_a_roll_of_hit_or_more_destroys(hit):
    for face in range(1, 7):
        game = small(f"aim a2; {drop(3)}; d6 {face}", hit=hit)
        assert ("a2" not in state(game)["warheads"]) == (face >= hit)


def test_interceptions_take_spaces_in_the_order_of_movement():
    aims = "aim a2; aim c4; aim b4; aim c2"
    game = small(f"{drop(3, 2)}; {aims}; {drop(6)}", waves=2, rows=6)
    order = []
    while game.to_move == "chance":
        order.append(awaited(game)[1])
        game.play("d6 1")
    assert order == ["b4", "c4", "a2", "c2"]


def test_each_marker_engages_one_warhead_of_a_stack():
    game = small(f"aim b2; aim b2; fire; {dice('531')}; {dice('66')}")
    assert state(game)["warheads"] == {"b2": 1}


def test_a_marker_with_nothing_left_to_engage_does_not_roll():
    game = small(f"aim a2; aim a2; aim a3; aim b1; {drop(3)}; d6 6")
    assert game.to_move == 1
    assert state(game)["warheads"] == {"b2": 1, "c2": 1}


def test_ruling_one_marker_rolls_at_all_three_parts_of_a_mirv():
    game = above_the_city(f"aim b4; {drop(3)}; d6 6; {dice('444')}", mirv=True)
    assert game.winners == [1]


def test_a_warhead_is_gone_only_when_all_its_parts_are():
    game = above_the_city(f"aim b4; {drop(3)}; d6 6; {dice('434')}", mirv=True)
    assert game.outcome.ending == "destroyed"


def test_ruling_a_further_marker_engages_whatever_is_left_of_a_mirv():
    game = above_the_city(f"aim b4; aim b4; {drop(3)}; d6 6; {dice('141')}; d6 4", mirv=True)
    assert not game.over
    game.play("d6 4")
    assert game.winners == [1]


def test_ruling_parts_need_hit_like_any_warhead():
    game = above_the_city(f"aim b4; {drop(3)}; d6 6; {dice('222')}", mirv=True, hit=2)
    assert game.winners == [1]


def test_markers_engage_the_warheads_on_a_city_in_mirv_check_order():
    game = above_the_city(f"aim b4; aim b4; fire; {dice('533')}; {dice('16')}; d6 6", mirv=True)
    assert game.view().board["parts"] == {"b4": [3]}


def test_a_warhead_alive_on_a_city_destroys_it_and_the_last_row_is_cleared():
    moves = f"city a; city b; {drop(3, 2)}; fire; {dice('533333')}"
    game = played("icbm", moves, **SMALL | {"cities": 2, "waves": 2})
    assert state(game)["cities"] == ["a"]
    assert state(game)["warheads"] == {"a2": 1, "b2": 1, "c2": 1}


def test_a_marker_stays_until_impact_and_then_comes_back():
    game = small(f"aim a2; aim b2; {drop(3)}; d6 6")
    assert state(game)["markers"] == {"a2": 1, "b2": 1}
    game.play("d6 1")
    assert state(game)["markers"] == {}


def test_ruling_the_standard_game_asks_that_all_four_cities_stand():
    game = played("icbm", f"{FOUR_CITIES}; {drop(6, 2)}; fire; {dice('533333')}", waves=1, rows=4)
    assert state(game)["cities"] == ["a"]
    assert (game.over, game.winners) == (True, [])


def test_fewer_than_must_survive_cities_is_a_loss_though_waves_are_to_come():
    assert small(f"{drop(3, 2)}; {drop(6)}", waves=3).outcome.ending == "destroyed"


def test_all_waves_arrived_and_no_warhead_left_is_a_win():
    game = small(f"aim a2; aim b2; aim c2; {drop(3)}; {dice('666')}")
    assert (game.winners, game.outcome.ending) == ([1], "survived")


def test_the_next_wave_arrives_when_the_newest_has_reached_row_3():
    assert state(small(drop(3), waves=2))["wave"] == 1
    assert state(small(drop(3, 2), waves=2))["wave"] == 2


def test_the_next_wave_arrives_at_once_when_the_newest_has_no_warhead_left():
    wiped = f"aim a2; aim b2; aim c2; {drop(6)}; {dice('666')}"
    game = small(f"{drop(3, 2)}; {wiped}", waves=3, rows=8)
    assert state(game)["wave"] == 3
    assert set(state(game)["warheads"]) == {"a4", "b4", "c4", "a1", "b1", "c1"}


def test_wiping_out_an_older_wave_brings_no_wave_early():
    wiped = f"aim a4; aim b4; aim c4; {drop(6)}; {dice('666')}"
    assert state(small(f"{drop(3, 2)}; {wiped}", waves=3, rows=8))["wave"] == 2


def test_ruling_a_wave_arrives_after_the_interceptions_not_during_movement():
    game = small(f"{drop(3)}; aim a3; {drop(3)}", waves=2)
    assert (state(game)["wave"], awaited(game)) == (1, ("intercept", "a3"))
    game.play("d6 1")
    assert state(game)["wave"] == 2


@pytest.mark.parametrize(
    ("moves", "options", "move", "rule"),
    [
        ("city a", {}, "city a", "a space holds one city"),
        ("city a", {}, "city g", "the columns run from a to f"),
        ("city a", {}, "aim a2", "the cities come first: 3 cities still to place"),
        ("city a", {}, "fire", "the cities come first"),
        ("city a", {}, "d6 1", "the cities come first"),
        (FOUR_CITIES, {}, "city e", "placed only before the first wave"),
        (FOUR_CITIES, {}, "aim a9", "the rows run from 1 to 8"),
        (FOUR_CITIES, {}, "aim a0", "the rows run from 1 to 8"),
        (FOUR_CITIES, {}, "gap a", "it has no gaps"),
        (FOUR_CITIES, {}, "d6 3", "no die is rolled until you fire"),
        (FOUR_CITIES, {"markers": 0}, "aim a2", "no markers to aim"),
        (f"{FOUR_CITIES}; aim a2", {"markers": 1}, "aim a2", "at most 1 marker"),
        (f"{FOUR_CITIES}; fire", {}, "aim a2", "fire has ended the aiming"),
        (f"{FOUR_CITIES}; fire", {}, "fire", "fire has ended the aiming"),
        (f"{FOUR_CITIES}; fire", {}, "d6 7", "shows 1 to 6"),
        (f"{FOUR_CITIES}; fire", {}, "d8 2", "every roll is one d6"),
        (f"{FOUR_CITIES}; gap a", {"warheads": 4}, "gap a", "each gap is a different column"),
        (f"{FOUR_CITIES}; gap a", {"warheads": 4}, "fire", "once chance has picked the gaps"),
        (f"{FOUR_CITIES}; gap a", {"warheads": 4}, "d6 2", "chance first picks a column"),
        (f"{FOUR_CITIES}; gap a", {"warheads": 5}, "gap b", "only as a wave arrives"),
    ],
)
def test_a_refusal_names_the_rule(moves, options, move, rule):
    game = played("icbm", moves, **options)
    before = game.position()
    with pytest.raises(IllegalMoveError, match=rule):
        game.play(move)
    assert game.position() == before


@pytest.mark.slow
def test_games_end_by_the_rules_at_every_corner_of_the_options():
    ends = product((3, 12), (4, 16), (0, 12), (1, 12), (2, 6), *[(False, True)] * 3)
    for seed, (columns, rows, markers, waves, hit, mirv, crowded, strict) in enumerate(ends):
        full = columns if crowded else 1
        options = {"columns": columns, "rows": rows, "markers": markers, "waves": waves, "hit": hit}
        options |= {"mirv": mirv, "cities": full, "warheads": full}
        game = wartable.new_game("icbm", must_survive=full if strict else 1, **options)
        stream = Stream(seed)
        while not game.over:
            legal = game.view(1).legal
            game.play(legal[stream.below(len(legal))])
            game.roll(stream)
        end = state(game)
        assert bool(game.winners) == (len(end["cities"]) >= (full if strict else 1))
        assert not game.winners or (end["wave"], end["warheads"]) == (waves, {})
