"""A test for each rule and each Ruling of Kamikaze Nanobots.

On the standard board red's core is c10 and blue's q10, and row 10 runs straight between them:

    c10 d10 e10 f10 g10 h10 i10 j10 k10 l10 m10 n10 o10 p10 q10
    core    dock                                    dock    core
"""

import re

import pytest

from tests.helpers import played
from wartable import IllegalMoveError
from wartable.engine.files.records import split_moves
from wartable.games.nanobots.rules.pieces import BOOSTED, SHIP, new_piece
from wartable.games.nanobots.rules.position import IN_PLAY, OUT_OF_PLAY

pytestmark = pytest.mark.rules

RED_STARTS = "d12 9; d12 4"
PASS = "steady; launch; end"


def play(game, moves):
    for move in split_moves(moves):
        game.play(move)
    return game


def opening(moves="", **options):
    return played("nanobots", f"{RED_STARTS}; {moves}", **options)


def battle(red="", blue="", moves="", **options):
    """Red has launched. Ships are given as `j10:5`, or `j10:5+` with a booster, out of In-Play."""
    game = opening("steady; launch", **options)
    for seat, fleet in ((1, red), (2, blue)):
        for space, size, boost in re.findall(r"(\w+):(\d)(\+?)", fleet):
            ship = new_piece(SHIP, seat, int(size), game.state.board.numbers[space])
            game.state.add_ship(ship | BOOSTED if boost else ship)
            game.state.add_stock(IN_PLAY, seat, -1)
    return play(game, moves)


def answering(red, blue, blue_moves, **options):
    """Red is to command again, after a turn in which blue made these moves."""
    return battle(red, blue, f"end; steady; launch; {blue_moves}; end; steady; launch", **options)


def with_losses(moves, **options):
    game = opening(**options)
    game.state.add_stock(IN_PLAY, 1, -10)
    game.state.add_stock(OUT_OF_PLAY, 1, 10)
    return play(game, moves)


def state(game, key):
    return game.state.snapshot()[key]


def sizes(game):
    return {space: ship["size"] for space, ship in state(game, "ships").items()}


def marked(game, mark):
    return {space for space, ship in state(game, "ships").items() if ship[mark]}


def offered(game, verb):
    moves = [move.partition(" ") for move in game.legal_moves()]
    return {rest for word, _, rest in moves if word == verb}


def refuses(game, move, rule):
    with pytest.raises(IllegalMoveError, match=rule):
        game.play(move)


def reach(game):
    """How many steps the selected ship may go."""
    board = game.state.board
    spaces = [board.numbers[name] for name in offered(game, "move")]
    return max((board.distance(game.state.selected, space) for space in spaces), default=0)


class TestBoard:
    def test_ruling_the_board_is_a_hexagon_of_271_spaces(self):
        board = opening().state.board
        assert board.spaces == 271
        dark = {board.name(space) for space in board.dark}
        assert dark == {"j10", "c10", "q10", "q3", "j3", "c17", "j17"}

    @pytest.mark.parametrize(("layout", "blue"), [("opposite", "q10"), ("flank", "q3")])
    def test_the_layout_places_blues_core(self, layout, blue):
        board = opening(layout=layout).state.board
        assert [board.name(board.core(seat)) for seat in (1, 2)] == ["c10", blue]

    def test_a_mothership_is_a_core_and_six_outers_of_seven(self):
        assert state(opening(), "cores") == [7, 7]
        assert list(state(opening(), "outers").values()) == [7] * 12

    def test_the_docks_are_the_twelve_spaces_two_steps_from_the_core(self):
        docks = {move.split()[0] for move in offered(opening("steady"), "dock")}
        assert " ".join(sorted(docks)) == "a10 a11 a12 b12 b9 c12 c8 d11 d8 e10 e8 e9"

    def test_ruling_no_ship_enters_a_mothership_even_where_an_outer_is_destroyed(self):
        game = battle("o10:4 o11:1", moves="select o10; detonate p10; select o11")
        refuses(game, "move p10", "no ship enters a mothership")

    def test_ruling_any_ship_may_stand_on_any_dock(self):
        assert sizes(battle("n10:1", moves="select n10; move o10")) == {"o10": 1}

    def test_ruling_the_supply_of_nanobots_is_unlimited(self):
        game = opening("steady", steady_dock=12)
        for dock in game.state.board.docks(1):
            game.play(f"dock {game.state.board.name(dock)} 7")
        assert sum(sizes(game).values()) == 84

    def test_each_player_starts_with_all_ships_in_play(self):
        game = opening(ships=5)
        assert (state(game, "in_play"), state(game, "out_of_play")) == ([5, 5], [0, 0])

    def test_a_lost_ship_goes_to_the_player_on_turn_whoever_owned_it(self):
        game = battle("j10:4", "k10:7", "select j10; detonate k10")
        assert state(game, "out_of_play") == [2, 0]


class TestFirstTurn:
    @pytest.mark.parametrize(("dice", "seat"), [("d12 9; d12 4", 1), ("d12 4; d12 9", 2)])
    def test_the_higher_roll_starts(self, dice, seat):
        assert played("nanobots", dice).to_move == seat

    def test_ruling_on_a_tie_both_roll_again(self):
        game = played("nanobots", "d12 7; d12 7; d12 1")
        assert game.to_move == "chance"
        assert play(game, "d12 2").to_move == 2


class TestStartOfTurn:
    def test_own_covers_drop_and_the_enemys_stay(self):
        game = answering("j5:6", "j15:6", "select j15; shield j15")
        assert marked(play(game, "select j5; shield j5"), "covered") == {"j5", "j15"}
        assert marked(play(game, "end"), "covered") == {"j5"}

    def test_outers_return_to_seven(self):
        game = battle("n10:3", moves="select n10; shoot p10")
        assert state(game, "outers")["p10"] == 4
        assert state(play(game, "end"), "outers")["p10"] == 7

    def test_ruling_cores_never_refill(self):
        moves = "select o10; detonate p10; select n10; shoot q10; end"
        assert state(battle("o10:4 n10:3", moves=moves, core="attrition"), "cores") == [7, 4]


class TestOnBoarding:
    def test_steady_docks_at_most_steady_dock_ships(self):
        game = opening("steady; dock e10 1; dock e9 7", steady_dock=2)
        assert state(game, "in_play") == [22, 24]
        refuses(game, "dock e8 1", "a value of 2 docks at most 2 ships")

    def test_a_kept_roll_is_the_value(self):
        refuses(opening("roll; d12 1; keep; dock e10 1"), "dock e9 1", "a value of 1")

    def test_a_reroll_gives_the_average_rounded_down(self):
        assert opening("roll; d12 1; reroll; d12 12").state.value == 6

    def test_a_ship_docks_on_an_empty_dock_of_its_own(self):
        game = opening("steady; dock e10 5")
        refuses(game, "dock e10 1", "only on an empty dock")
        refuses(game, "dock o10 1", "not one of Red's docks")
        refuses(game, "dock e9 8", "1 to 7 nanobots")

    def test_ships_dock_from_in_play(self):
        refuses(opening("steady; dock e10 5", ships=1), "dock e9 1", "none left")

    def test_fill_gives_a_ship_that_stood_on_a_dock_a_different_size(self):
        game = opening("steady; dock e10 5")
        refuses(game, "fill e10 3", "not in the turn in which it docks")
        play(game, f"launch; end; {PASS}; steady")
        refuses(game, "fill e10 5", "a different size")
        assert sizes(play(game, "fill e10 3")) == {"e10": 3}

    def test_ruling_a_ship_is_filled_once(self):
        game = battle("e10:5", moves=f"end; {PASS}; steady; fill e10 3")
        refuses(game, "fill e10 4", "filled only once")

    def test_ruling_a_covered_ship_is_not_filled(self):
        moves = "end; steady; launch; select f10; megashield; end; steady"
        refuses(battle("e10:5", "f10:6 g10:1", moves), "fill e10 3", "covered")

    def test_ships_come_back_at_launch_after_a_roll_and_not_after_steady(self):
        assert state(with_losses("steady; launch"), "out_of_play")[0] == 10
        assert state(with_losses("roll; d12 4; keep"), "out_of_play")[0] == 10
        assert state(with_losses("roll; d12 4; keep; launch"), "out_of_play")[0] == 6
        assert state(with_losses("roll; d12 12; keep; launch"), "in_play")[0] == 24

    @pytest.mark.parametrize(("allocation", "left"), [("each", 6), ("shared", 7)])
    def test_ruling_the_value_counts_in_full_for_both_unless_shared(self, allocation, left):
        game = with_losses("roll; d12 4; keep; dock e10 1; launch", allocation=allocation)
        assert state(game, "out_of_play")[0] == left


class TestShips:
    def test_a_newly_docked_ship_is_ready(self):
        assert offered(opening("steady; dock e10 5; launch"), "select") == {"e10"}

    def test_the_turn_ends_only_with_no_ship_selected(self):
        refuses(battle("j10:1", moves="select j10"), "end", "must first act")

    def test_a_ship_moves_once_and_is_finished_by_done(self):
        game = battle("j10:1", moves="select j10; move k10")
        refuses(game, "move l10", "only once")
        refuses(play(game, "done"), "select k10", "finished")

    @pytest.mark.parametrize("size", range(1, 8))
    def test_allowance_is_seven_less_size(self, size):
        assert reach(battle(f"j10:{size}", moves="select j10")) == 7 - size

    def test_a_fighter_moves_at_most_two_spaces(self):
        game = battle("j10:5", moves="select j10")
        refuses(game, "move m10", "a Fighter moves at most 2 spaces")

    def test_ruling_a_move_turns_freely_through_empty_spaces_and_ends_elsewhere(self):
        refuses(battle("j10:5 k10:1", moves="select j10"), "move l10", "no path of 2 steps")
        game = battle("j10:4 k10:1", moves="select j10")
        refuses(game, "move j10", "another space")
        assert "l10" in offered(game, "move")

    def test_ruling_sight_runs_straight_as_far_as_the_ships_size(self):
        game = battle("j10:3", "m10:1 f10:1 k11:1", "select j10")
        assert offered(game, "shoot") == {"m10"}
        refuses(game, "shoot f10", "sees at most 3")
        refuses(game, "shoot k11", "six directions")

    def test_ruling_sight_ends_at_any_ship_or_standing_outer(self):
        refuses(battle("j10:3 k10:1", "l10:1", "select j10"), "shoot l10", "first thing")
        refuses(battle("n10:3", moves="select n10"), "shoot q10", "first thing")

    def test_ruling_a_destroyed_outer_is_clear(self):
        game = battle("o10:4 n10:3", moves="select o10; detonate p10; select n10")
        assert offered(game, "shoot") == {"q10"}


class TestActions:
    def test_eject_moves_nanobots_to_an_adjacent_own_ship_up_to_seven(self):
        game = battle("j10:3 k10:5 l10:1", "i10:1", "select j10")
        assert offered(game, "eject") == {"k10 1", "k10 2"}
        refuses(game, "eject k10 3", "at most 7")
        assert sizes(play(game, "eject k10 2")) == {"i10": 1, "j10": 1, "k10": 7, "l10": 1}

    def test_a_ship_that_ejects_all_goes_out_of_play(self):
        game = battle("j10:2 k10:1", moves="select j10; eject k10 2")
        assert (sizes(game), state(game, "out_of_play")) == ({"k10": 3}, [1, 0])

    def test_a_target_that_is_not_finished_plays_on_at_its_new_size(self):
        game = battle("j10:2 k10:1", "m10:1", "select j10; eject k10 2; select k10")
        assert (reach(game), offered(game, "shoot")) == (4, {"m10"})

    def test_shooting_takes_three_nanobots(self):
        refuses(battle("j10:2", "k10:1", "select j10"), "shoot k10", "a Byte cannot shoot")

    @pytest.mark.parametrize(("size", "left"), [(7, {"l10": 4}), (2, {})])
    def test_a_shot_removes_as_many_as_the_shooters_size(self, size, left):
        assert sizes(battle("j10:3", f"l10:{size}", "select j10; shoot l10")) == {"j10": 3} | left

    def test_a_fighter_may_only_shoot_once_more_or_say_done(self):
        game = battle("j10:5 i10:1", "k10:7 l10:1", "select j10; shoot k10")
        assert game.legal_moves() == ["shoot k10", "done"]
        assert offered(play(game, "shoot k10"), "select") == {"i10"}

    @pytest.mark.parametrize("size", [3, 4, 6, 7])
    def test_other_ships_shoot_once(self, size):
        assert battle(f"j10:{size}", "k10:7", "select j10; shoot k10").legal_moves() == ["end"]

    def test_only_a_nuke_detonates_and_only_against_a_neighbour(self):
        refuses(battle("j10:5", "k10:1", "select j10"), "detonate k10", "only a Nuke")
        refuses(battle("j10:4", "l10:1", "select j10"), "detonate l10", "adjacent")
        assert sizes(battle("j10:4", "k10:7", "select j10; detonate k10")) == {}

    @pytest.mark.parametrize("blast", ["o10:4 detonate p10", "o10:7 emp"])
    def test_ruling_an_outer_can_be_detonated_or_blasted_and_is_not_captured(self, blast):
        ship, action = blast.split(" ", 1)
        game = battle(ship, moves=f"select o10; {action}")
        assert (state(game, "outers")["p10"], state(game, "out_of_play")) == (0, [1, 0])

    def test_a_shield_covers_its_raiser_or_an_own_ship_in_sight(self):
        game = battle("j10:6 m10:1 n10:1 k11:1", "h10:1", "select j10")
        assert offered(game, "shield") == {"j10", "m10"}
        assert marked(play(game, "shield m10"), "covered") == {"m10"}

    def test_a_shield_takes_six_nanobots_and_one_that_is_spare(self):
        refuses(battle("j10:5", moves="select j10"), "shield j10", "takes 6")
        game = battle("j10:6 j5:6", moves="select j10; shield j10; select j5", shields=1)
        refuses(game, "shield j5", "no spare shield")

    def test_ruling_a_covered_ship_is_not_shielded_again(self):
        game = battle("j10:6 l10:6", moves="select j10; shield j10; select l10")
        refuses(game, "shield j10", "covered")

    def test_a_megashield_needs_an_own_ship_beside_it(self):
        refuses(battle("j10:6", "k10:1", "select j10"), "megashield", "adjacent ship of your own")

    def test_a_megashield_covers_every_adjacent_ship_of_either_side_covered_or_not(self):
        moves = "select h10; shield i10; select j10; megashield"
        game = battle("j10:6 i10:1 h10:6", "k10:1 l10:1", moves)
        assert marked(game, "covered") == {"i10", "j10", "k10"}

    def test_an_emp_takes_a_destroyer_beside_an_enemy(self):
        refuses(battle("j10:6", "k10:1", "select j10"), "emp", "takes 7")
        refuses(battle("j10:7 k10:1", moves="select j10"), "emp", "adjacent enemy")

    def test_an_emp_destroys_the_destroyer_and_all_beside_it(self):
        game = battle("e10:7 e9:1", "f10:7 g10:1", "select e10; emp")
        assert (sizes(game), state(game, "outers")["d10"]) == ({"g10": 1}, 0)


class TestCovers:
    def test_a_covered_ship_is_not_selected_joined_or_ejected_into(self):
        game = battle("j10:6 l10:1 m10:1", moves="select j10; shield l10")
        refuses(game, "select l10", "covered ship cannot be selected")
        refuses(play(game, "select m10"), "join l10", "covered ship cannot be joined")
        refuses(game, "eject l10 1", "covered ship cannot be ejected into")

    def test_a_covered_ship_is_not_shot_or_detonated_and_blocks_paths_and_sight(self):
        game = play(answering("j10:4", "k10:6 l10:1", "select k10; shield k10"), "select j10")
        refuses(game, "shoot k10", "covered ship cannot be shot")
        refuses(game, "detonate k10", "covered ship cannot be detonated")
        refuses(game, "shoot l10", "first thing")
        refuses(game, "move k10", "empty space")

    def test_ruling_a_megashield_gives_a_mothership_nothing(self):
        game = answering("p12:3", "o11:6 o10:1", "select o11; megashield")
        assert state(play(game, "select p12; shoot p11"), "outers")["p11"] == 4

    def test_ruling_a_ship_that_arrives_under_a_megashield_is_not_covered(self):
        moves = "select j10; megashield; select m10; move k10; done"
        assert marked(battle("j10:6 i10:1 m10:1", moves=moves), "covered") == {"i10", "j10"}

    @pytest.mark.parametrize(
        ("size", "action"), [(3, "shoot k10"), (4, "detonate k10"), (7, "emp")]
    )
    def test_a_cover_drops_when_its_raiser_is_hit(self, size, action):
        game = answering(f"j10:{size}", "k10:6 n10:1", "select k10; shield n10")
        assert marked(game, "covered") == {"n10"}
        assert marked(play(game, f"select j10; {action}"), "covered") == set()

    def test_a_dropped_cover_is_spare_again(self):
        moves = f"select j10; shield j10; end; {PASS}; steady; launch; select j10"
        assert offered(battle("j10:6", moves=moves, shields=1), "shield") == {"j10"}

    def test_a_cover_drops_when_an_emp_goes_off_beside_any_ship_that_it_covers(self):
        game = answering("j10:7", "k10:1 l10:6 m10:1", "select l10; megashield")
        assert marked(play(game, "select j10; emp"), "covered") == set()

    @pytest.mark.parametrize(("pierces", "left"), [(True, {}), (False, {"k10": 6})])
    def test_ruling_an_emp_destroys_covered_ships_only_if_it_pierces(self, pierces, left):
        game = answering("j10:7", "k10:6", "select k10; shield k10", emp_pierces=pierces)
        play(game, "select j10; emp")
        assert (sizes(game), marked(game, "covered")) == (left, set())


class TestClusters:
    PAIR = "select j10; join k10"

    def test_join_adds_a_ready_ship_that_touches_the_group(self):
        game = battle("j10:1 k10:1 l10:1", moves="select j10")
        refuses(game, "join l10", "touches")
        assert offered(play(game, "join k10"), "join") == {"l10"}

    def test_join_comes_straight_after_select_and_before_the_first_shift(self):
        refuses(battle("i10:1 k10:1", moves="select i10; move j10"), "join k10", "straight after")
        game = battle("j10:1 k10:1 m10:1", moves=f"{self.PAIR}; shift e")
        refuses(game, "join m10", "before its first shift")

    def test_a_group_only_joins_shifts_and_halts(self):
        game = battle("j10:3 k10:3 l10:3", "i10:1", self.PAIR)
        assert {move.split()[0] for move in game.legal_moves()} == {"join", "shift", "halt"}

    def test_a_shift_may_land_where_another_member_leaves(self):
        assert sizes(battle("j10:1 k10:2", moves=f"{self.PAIR}; shift e")) == {"k10": 1, "l10": 2}

    def test_a_shift_stays_on_the_board_off_motherships_and_off_other_ships(self):
        refuses(battle("j1:1 k1:1", moves="select j1; join k1"), "shift nw", "stay on the board")
        refuses(battle("n10:1 o10:1", moves="select n10; join o10"), "shift e", "mothership")
        refuses(battle("j10:1 k10:1", "l10:1", self.PAIR), "shift e", "empty space")

    def test_a_group_shifts_as_often_as_its_smallest_allowance(self):
        game = battle("j10:1 k10:5", moves=f"{self.PAIR}; shift e; shift se")
        assert game.legal_moves() == ["halt"]

    def test_after_halt_only_members_are_selected_and_none_joins(self):
        game = battle("j10:1 k10:1 i10:1", moves=f"{self.PAIR}; halt")
        assert sorted(game.legal_moves()) == ["release", "select j10", "select k10"]
        refuses(play(game, "select j10"), "join i10", "while a cluster is open")

    @pytest.mark.parametrize(("given", "steps"), [(1, 2), (4, 0)])
    def test_ruling_a_member_has_its_allowance_when_selected_less_the_shifts(self, given, steps):
        moves = f"{self.PAIR}; shift e; shift e; halt; select l10; eject m10 {given}; select m10"
        assert reach(battle("j10:4 k10:2", moves=moves)) == steps

    def test_ruling_release_finishes_every_member_used_or_not(self):
        game = battle("j10:1 k10:1", moves=f"{self.PAIR}; halt; select j10")
        refuses(game, "release", "must first act")
        assert play(game, "done; release").legal_moves() == ["end"]

    def test_ruling_a_cluster_closes_when_no_member_is_ready_and_finishes_the_covered_too(self):
        game = battle("j10:6 k10:1 i10:7", "h10:1", f"{self.PAIR}; halt; select j10; shield k10")
        assert sorted(game.legal_moves()) == ["end", "select i10"]
        play(game, "select i10; emp")
        assert (marked(game, "covered"), game.legal_moves()) == (set(), ["end"])


class TestBoosters:
    @pytest.mark.parametrize(("value", "most"), [(5, 0), (6, 1), (8, 1), (9, 2), (11, 2), (12, 3)])
    def test_the_rolled_value_sets_how_many_are_allowed(self, value, most):
        game = opening(f"roll; d12 {value}; keep", boosters=3)
        while boosts := [move for move in game.legal_moves() if move.endswith("boost")]:
            game.play(boosts[0])
        assert state(game, "boosters") == [3 - most, 3]

    def test_boosters_need_a_roll_a_stock_and_three_nanobots(self):
        refuses(opening("steady", boosters=3), "dock e10 3 boost", "rolled value of 6")
        game = opening("roll; d12 12; keep", boosters=1)
        refuses(game, "dock e10 2 boost", "at least 3")
        refuses(play(game, "dock e10 3 boost"), "dock e9 3 boost", "no booster left")

    def test_ruling_after_a_reroll_the_average_counts(self):
        game = opening("roll; d12 1; reroll; d12 10", boosters=3)
        refuses(game, "dock e10 3 boost", "rolled value of 6")

    def test_ruling_the_booster_counts_in_the_ships_size(self):
        assert sizes(opening("roll; d12 6; keep; dock e10 3 boost", boosters=1)) == {"e10": 3}

    def test_a_booster_doubles_the_allowance(self):
        assert reach(battle("j10:5+", moves="select j10", boosters=1)) == 4

    @pytest.mark.parametrize(("mate", "steps"), [("5+", 3), ("1", 1)])
    def test_a_cluster_is_doubled_only_if_every_member_was_boosted(self, mate, steps):
        moves = "select j10; join k10; shift e; halt; select k10"
        assert reach(battle(f"j10:5+ k10:{mate}", moves=moves, boosters=2)) == steps

    def test_a_shot_takes_the_booster_first_and_out_of_the_game(self):
        game = battle("j10:3", "k10:7+", "select j10; shoot k10", boosters=1)
        assert (marked(game, "boosted"), sizes(game)["k10"]) == (set(), 4)
        assert state(game, "boosters") == [1, 1]

    def test_ruling_a_booster_leaves_the_game_with_a_ship_that_is_blown_up(self):
        game = battle("j10:4+", "k10:3+", "select j10; detonate k10", boosters=1)
        assert state(game, "boosters") == [1, 1]

    def test_a_plain_eject_moves_ordinary_nanobots_only(self):
        game = battle("j10:3+ k10:1", moves="select j10", boosters=1)
        refuses(game, "eject k10 3", "2 ordinary nanobots")

    def test_ruling_a_ship_that_takes_a_booster_has_none_and_reaches_three(self):
        game = battle("j10:5+ k10:1 i10:3+", moves="select j10", boosters=2)
        refuses(game, "eject i10 1 boost", "at most one booster")
        refuses(game, "eject k10 1 boost", "must reach 3")
        assert marked(play(game, "eject k10 2 boost"), "boosted") == {"i10", "k10"}

    def test_a_ship_left_below_three_with_its_booster_leaves_and_the_booster_returns(self):
        game = battle("j10:3+ k10:1", moves="select j10; eject k10 1", boosters=1)
        assert (sizes(game), state(game, "out_of_play")) == ({"k10": 2}, [1, 0])
        assert state(game, "boosters") == [2, 1]

    def test_ruling_a_ship_that_gave_its_booster_away_stays_at_any_size(self):
        game = battle("j10:3+ k10:1", moves="select j10; eject k10 2 boost", boosters=1)
        assert sizes(game) == {"j10": 1, "k10": 3}

    def test_ruling_fill_keeps_a_booster_and_so_three_nanobots(self):
        game = battle("e10:5+", moves=f"end; {PASS}; steady", boosters=1)
        refuses(game, "fill e10 2", "keeps the booster")
        assert marked(play(game, "fill e10 3"), "boosted") == {"e10"}


class TestEnd:
    OPEN_CORE = "select o10; detonate p10; select n10"

    def test_a_shot_at_the_core_wins(self):
        game = battle("o10:4 n10:3", moves=f"{self.OPEN_CORE}; shoot q10")
        assert (game.winners, game.outcome.ending, state(game, "cores")) == ([1], "core", [7, 0])

    def test_under_attrition_the_core_must_be_emptied(self):
        game = battle("o10:4 n10:5", moves=f"{self.OPEN_CORE}; shoot q10", core="attrition")
        assert (game.over, state(game, "cores")) == (False, [7, 2])
        assert play(game, "shoot q10").winners == [1]

    @pytest.mark.parametrize(("grace", "shots"), [(2, {"q10"}), (3, set())])
    def test_ruling_no_core_is_shot_in_the_grace_turns_of_both_players(self, grace, shots):
        game = play(answering("o10:4 n10:3", "", "", grace=grace), self.OPEN_CORE)
        assert offered(game, "shoot") == shots

    def test_without_grace_the_first_player_wins_at_once_at_radius_seven(self):
        moves = """steady; dock e8 7; dock e7 4; dock e6 3; launch; select e8; shoot l8; select e7
            join e6; shift e; shift se; halt; select f7; eject f8 3; select f8; shoot m8"""
        assert opening(moves, radius=7).winners == [1]

    def test_an_action_that_leaves_the_opponent_no_active_ship_wins(self):
        game = battle("j10:3", "k10:1", "select j10; shoot k10", ships=1)
        assert (game.winners, game.outcome.ending) == ([1], "fleet")

    def test_ships_in_play_are_active(self):
        assert not battle("j10:3", "k10:1", "select j10; shoot k10", ships=2).over

    def test_ruling_the_player_on_turn_wins_even_with_no_ships_left(self):
        assert battle("j10:4", "k10:1", "select j10; detonate k10", ships=1).winners == [1]

    def test_ruling_a_player_who_ends_a_turn_with_no_active_ship_loses(self):
        game = battle("o10:4", moves="select o10; detonate p10", ships=1)
        assert not game.over
        assert (play(game, "end").winners, game.outcome.ending) == ([2], "spent")

    def test_ruling_the_game_is_drawn_at_the_end_of_the_turn_limit(self):
        game = opening(f"{PASS}; {PASS}; steady; launch", turn_limit=3)
        assert not game.over
        assert (play(game, "end").winners, game.outcome.ending) == ([], "turn_limit")

    def test_no_new_turn_starts_once_the_game_is_over(self):
        moves = "select n10; shoot p10; end; steady; launch; select f10; shoot d10; end"
        game = battle("n10:3", "f10:3", moves, turn_limit=2)
        assert (game.over, state(game, "outers")["d10"]) == (True, 4)
