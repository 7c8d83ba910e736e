"""A test for each rule and each Ruling of Airships."""

import pytest

from tests.games.airships.voyages import CANNON, PLATING, SHOP, alone, duel, ship, voyage
from wartable.engine import IllegalMoveError, NotationError

pytestmark = pytest.mark.rules

STORM = "item; d6 6"


def spaces(game):
    return [each["at"] for each in game.position()["state"]["ships"]]


def offered(game, verb):
    return sorted(move.split()[1] for move in game.legal_moves() if move.startswith(f"{verb} "))


def figures(game, seat=1):
    return ship(game, seat)["atk"], ship(game, seat)["dfn"]


def end_of(game):
    return game.outcome and (game.outcome.ending, game.winners)


class TestSetUp:
    @pytest.mark.parametrize(
        ("size", "corners"),
        [(2, "a1/1 b1/1 b2/1 a2/1"), (3, "a1/1 c1/1 c3/1 a3/1"), (6, "a1/1 f1/1 f6/1 a6/1")],
    )
    def test_ruling_ships_start_in_the_corners_of_level_1_in_seat_order(self, size, corners):
        assert spaces(voyage(size=size)) == corners.split()

    def test_ruling_three_players_take_the_first_three_corners(self):
        assert spaces(voyage(players=3)) == ["a1/1", "c1/1", "c3/1"]

    def test_ruling_two_players_take_the_first_and_third_corners(self):
        assert spaces(voyage(players=2)) == ["a1/1", "c3/1"]

    def test_a_ship_starts_with_a_full_hull_and_atk_and_dfn_of_1(self):
        start = {"at": "a1/1", "hull": 20, "atk": 1, "dfn": 1, "shop": False, "storm": False}
        assert ship(voyage(), 1) == start

    def test_seat_1_starts_and_play_passes_round_the_table(self):
        assert [voyage(*["pass"] * turns).to_move for turns in range(5)] == [1, 2, 3, 4, 1]

    def test_play_skips_a_ship_that_is_out(self):
        assert voyage(CANNON, "pass; pass; pass; attack 2", hull=2).to_move == 3

    def test_flat_has_one_level(self):
        assert offered(voyage(preset="flat"), "fly") == ["a2/1", "b1/1"]


class TestFlying:
    def test_a_ship_may_fly_one_space_and_then_acts(self):
        game = voyage("fly a1/2")
        assert (game.to_move, ship(game, 1)["at"]) == (1, "a1/2")
        assert game.legal_moves() == ["pass", "item"]

    def test_ruling_a_flight_follows_the_grid_lines(self):
        game = alone("fly b1/1; pass", "fly b2/1; pass", "fly b2/2; pass; pass")
        assert offered(game, "fly") == ["a2/2", "b1/2", "b2/1", "b2/3", "b3/2", "c2/2"]

    def test_with_diagonals_a_ship_flies_to_any_space_that_touches_its_own(self):
        assert len(offered(voyage(diagonals=True), "fly")) == 7

    def test_ruling_one_ship_to_a_space(self):
        assert offered(voyage(size=2), "fly") == ["a1/2"]
        assert offered(voyage(size=2, levels=1), "fly") == []

    def test_the_space_of_a_fallen_ship_is_empty(self):
        game = voyage(CANNON, "pass; pass; pass; attack 2", size=2, levels=1, hull=2)
        assert offered(game, "fly") == ["b1/1"]

    def test_ruling_a_pass_is_legal_after_a_flight(self):
        assert voyage("fly b1/1; pass").to_move == 2


class TestItems:
    def test_an_item_turn_awaits_a_die_of_six_faces(self):
        game = voyage("item")
        assert (game.to_move, offered(game, "d6")) == ("chance", list("123456"))

    def test_a_cannon_is_an_atk_item_and_ends_the_turn(self):
        assert (figures(voyage(CANNON)), voyage(CANNON).to_move) == ((2, 1), 2)

    def test_plating_is_a_dfn_item(self):
        assert figures(voyage(PLATING)) == (1, 2)

    @pytest.mark.parametrize("face", [3, 4])
    def test_crew_goes_where_the_player_chooses(self, face):
        assert voyage(f"item; d6 {face}").legal_moves() == ["crew atk", "crew dfn"]
        assert figures(voyage(f"item; d6 {face}; crew atk")) == (2, 1)
        assert figures(voyage(f"item; d6 {face}; crew dfn")) == (1, 2)

    def test_ruling_the_choice_for_crew_is_final(self):
        assert offered(duel("item; d6 3; crew atk; pass"), "crew") == []

    def test_a_shop_doubles_the_next_item_and_no_other(self):
        assert figures(alone(SHOP, CANNON)) == (3, 1)
        assert figures(alone(SHOP, PLATING, PLATING)) == (1, 4)

    def test_ruling_two_crew_are_chosen_one_at_a_time(self):
        assert alone(SHOP, "item; d6 4; crew atk").legal_moves() == ["crew atk", "crew dfn"]
        game = alone(SHOP, "item; d6 4; crew atk; crew dfn")
        assert (figures(game), game.to_move) == ((2, 2), 2)

    def test_ruling_a_full_hold_may_not_roll(self):
        assert "item" not in duel(CANNON, "pass", max_items=1).legal_moves()

    def test_with_roll_when_full_a_full_hold_may_roll(self):
        assert "item" in duel(CANNON, "pass", max_items=1, roll_when_full=True).legal_moves()

    def test_ruling_items_past_the_limit_are_not_gained(self):
        assert figures(alone(SHOP, CANNON, max_items=1)) == (2, 1)
        assert figures(alone(*[SHOP, PLATING] * 11, max_items=20, roll_when_full=True)) == (1, 21)

    def test_ruling_crew_past_the_limit_is_not_asked_about(self):
        assert alone(SHOP, "item; d6 3; crew atk", max_items=1).to_move == 2
        assert alone(CANNON, "item; d6 3", max_items=1, roll_when_full=True).to_move == 2

    def test_ruling_shop_and_storm_are_marks_and_take_no_room(self):
        assert figures(alone(STORM, SHOP, CANNON, max_items=2)) == (3, 1)

    def test_ruling_a_second_shop_adds_nothing(self):
        assert figures(alone(SHOP, SHOP, CANNON, CANNON)) == (4, 1)

    def test_ruling_shop_outlasts_a_storm(self):
        assert figures(alone(CANNON, SHOP, f"{STORM}; lose atk", PLATING)) == (1, 3)

    def test_ruling_shop_is_spent_even_if_there_is_no_room(self):
        game = alone(CANNON, SHOP, PLATING, max_items=1, roll_when_full=True)
        assert (figures(game), ship(game, 1)["shop"]) == ((2, 1), False)

    def test_ruling_shop_is_spent_as_the_die_is_rolled(self):
        assert ship(alone(SHOP, "item"), 1)["shop"]
        assert not ship(alone(SHOP, "item; d6 3"), 1)["shop"]

    def test_ruling_in_a_storm_the_owner_picks_the_loss(self):
        assert alone(CANNON, PLATING, STORM).legal_moves() == ["lose atk", "lose dfn"]
        assert figures(alone(CANNON, PLATING, f"{STORM}; lose atk")) == (1, 2)
        assert figures(alone(CANNON, PLATING, f"{STORM}; lose dfn")) == (2, 1)

    def test_ruling_a_storm_asks_even_if_only_one_kind_is_held(self):
        assert alone(PLATING, STORM).legal_moves() == ["lose dfn"]

    def test_ruling_a_storm_asks_nothing_of_an_empty_hold(self):
        game = alone(STORM)
        assert (game.to_move, figures(game), ship(game, 1)["storm"]) == (2, (1, 1), True)

    def test_ruling_the_storm_mark_is_set_as_the_die_is_rolled(self):
        assert ship(alone(CANNON, STORM), 1)["storm"]

    def test_ruling_a_second_storm_mark_adds_nothing(self):
        game = alone(SHOP, PLATING, PLATING, f"{STORM}; lose dfn", f"{STORM}; lose dfn; attack 1")
        assert (figures(game), ship(game, 1)["hull"]) == ((1, 2), 20)


class TestAttacks:
    def test_ruling_range_is_counted_along_the_grid_lines(self):
        assert offered(voyage(), "attack") == ["2", "4"]
        assert offered(voyage("fly a1/2"), "attack") == []
        assert offered(voyage(range=1), "attack") == []

    def test_with_diagonals_the_whole_standard_cube_is_in_range(self):
        assert offered(voyage("fly a1/2", diagonals=True), "attack") == ["2", "3", "4"]

    def test_the_longest_range_spans_the_largest_sky(self):
        climb = [f"fly a1/{level}; pass" for level in range(2, 7)]
        assert "attack 1" in alone(*climb, size=6, levels=6).legal_moves()
        assert "attack 1" not in alone(*climb, size=6, levels=6, range=14).legal_moves()

    def test_atk_greater_than_dfn_costs_one_hull_whatever_the_margin(self):
        game = alone(SHOP, CANNON, "attack 2")
        assert (ship(game, 2)["hull"], game.to_move) == (19, 2)

    def test_atk_equal_to_dfn_does_nothing(self):
        game = duel(CANNON, PLATING, "attack 2")
        assert (ship(game, 2)["hull"], figures(game, 2)) == (20, (1, 2))

    def test_a_storm_mark_lowers_dfn_even_to_0(self):
        assert ship(duel(STORM, "attack 1"), 1)["hull"] == 19

    def test_hit_or_miss_the_storm_mark_is_spent(self):
        missed = alone(STORM, PLATING, f"{PLATING}; attack 1")
        assert (ship(missed, 1)["hull"], ship(missed, 1)["storm"]) == (20, False)
        assert ship(duel(STORM, "attack 1; pass; attack 1"), 1)["hull"] == 19

    def test_at_hull_1_a_ship_is_out_and_leaves_the_board(self):
        game = voyage(CANNON, "pass; pass; pass; attack 2; pass; pass", hull=2)
        assert (ship(game, 2)["at"], ship(game, 2)["hull"]) == (None, 1)
        assert offered(game, "attack") == ["4"]


class TestWear:
    def test_ruling_a_shot_that_bounces_off_knocks_away_a_dfn_item(self):
        game = alone(SHOP, f"{PLATING}; attack 1", wear=True)
        assert (figures(game), ship(game, 1)["hull"]) == ((1, 2), 20)

    def test_a_hit_knocks_nothing_away(self):
        game = duel(SHOP, PLATING, CANNON, "pass; attack 2", wear=True)
        assert (figures(game, 2), ship(game, 2)["hull"]) == ((1, 2), 19)

    def test_a_ship_with_no_dfn_item_loses_nothing(self):
        assert figures(duel(CANNON, "attack 1", wear=True)) == (2, 1)

    def test_a_worn_ship_has_room_to_roll_again(self):
        assert "item" in duel(PLATING, "attack 1", wear=True, max_items=1).legal_moves()

    def test_the_game_never_locks(self):
        assert not duel(PLATING, PLATING, wear=True, max_items=1).over

    def test_decisive_is_the_standard_game_with_wear(self):
        standard, decisive = voyage().variant.options, voyage(preset="decisive").variant.options
        assert {name for name in standard if standard[name] != decisive[name]} == {"wear"}
        assert not standard["wear"]


class TestTheEnd:
    def test_the_last_ship_wins(self):
        assert end_of(alone(CANNON, "attack 2", hull=2)) == ("last_ship", [1])

    @pytest.mark.parametrize("turns", [4, 120, 1000])
    def test_ruling_quiet_turns_in_a_row_end_the_game(self, turns):
        game = voyage(*["pass"] * (turns - 1), quiet_turns=turns)
        assert not game.over
        game.play("pass")
        assert end_of(game) == ("quiet", [])

    def test_rolls_and_misses_are_quiet_turns_and_a_flight_is_no_turn(self):
        turns = ["fly b1/1; attack 2", "item; d6 3; crew dfn", SHOP]
        assert not duel(*turns, quiet_turns=4).over
        assert end_of(duel(*turns, "attack 1", quiet_turns=4)) == ("quiet", [])

    def test_a_hit_starts_the_count_of_quiet_turns_again(self):
        assert not duel(CANNON, "pass; attack 2; pass; pass; pass", quiet_turns=4).over

    def test_ruling_full_holds_that_cannot_hurt_each_other_lock_the_game(self):
        assert end_of(duel(CANNON, PLATING, max_items=1)) == ("locked", [])

    def test_the_game_is_not_locked_while_one_can_hurt_another_even_out_of_range(self):
        assert not duel(CANNON, CANNON, max_items=1, range=1).over

    def test_a_storm_mark_keeps_the_game_open_until_it_is_spent(self):
        game = duel(CANNON, STORM, "pass", PLATING, max_items=1)
        assert not game.over
        game.play("attack 2")
        assert end_of(game) == ("locked", [])

    def test_a_ship_that_is_out_does_not_keep_the_game_open(self):
        game = duel(CANNON, "pass", PLATING, "attack 2", players=3, hull=2, max_items=1)
        assert end_of(game) == ("locked", [])

    def test_with_roll_when_full_the_game_never_locks(self):
        assert not duel(CANNON, PLATING, max_items=1, roll_when_full=True).over

    def test_locked_is_named_if_both_endings_hold(self):
        game = duel("pass; pass", CANNON, PLATING, max_items=1, quiet_turns=4)
        assert end_of(game) == ("locked", [])

    def test_with_stalemate_hull_the_survivors_with_the_most_hull_win(self):
        turns = [CANNON, "pass; pass; attack 2", *["pass"] * 4]
        assert end_of(duel(*turns, players=3, quiet_turns=4, stalemate="hull")) == ("quiet", [1, 3])


@pytest.mark.parametrize(
    ("before", "move", "rule"),
    [
        ("", "fly c1/2", "a ship flies 1 space along the grid lines, and c1/2 is 3 away"),
        ("", "fly a1/1", "a flight is optional"),
        ("", "fly d1/1", "off the board, which has columns a to c, rows 1 to 3 and levels 1 to 3"),
        ("fly b1/1", "fly b2/1", "a ship flies only once in a turn"),
        ("fly b1/1; pass", "fly b1/1", "a space holds one ship, and Red is on b1/1"),
        ("", "attack 3", "an attack reaches at most 2 spaces along the grid lines, and Green is 4"),
        ("", "attack 1", "a ship cannot attack itself"),
        ("", "attack 5", "an attack names a seat from 1 to 4"),
        (f"{CANNON}; pass; pass; pass; attack 2", "attack 2", "Blue is out of the game"),
        (f"{CANNON}; pass; pass; pass", "item", "a full hold takes no more items"),
        ("", "d6 3", "the die is rolled only after the move item"),
        ("item", "d6 7", "the item die shows 1 to 6"),
        ("item", "pass", "the item die must be rolled first"),
        ("", "crew atk", "Crew is assigned only after an item roll of 3 or 4"),
        ("item; d6 3", "fly b1/1", "the new Crew must be assigned first"),
        ("", "lose dfn", "an item is lost only after an item roll of 6"),
    ],
)
def test_a_refusal_names_the_rule_and_changes_nothing(before, move, rule):
    game = voyage(before, hull=2, max_items=1)
    position = game.position()
    with pytest.raises(IllegalMoveError, match=rule):
        game.play(move)
    assert game.position() == position


def test_a_storm_refuses_an_item_that_is_not_held():
    with pytest.raises(IllegalMoveError, match="you hold no ATK item"):
        alone(PLATING, STORM).play("lose atk")


@pytest.mark.parametrize("text", ["fly", "fly b1", "attack blue", "item 3", "ram 2"])
def test_text_that_is_no_move_is_a_fault_of_notation(text):
    with pytest.raises(NotationError):
        voyage().play(text)


@pytest.mark.parametrize(
    ("game", "prompt"),
    [
        (voyage(), "Fly one space if you like, then roll for an item, attack or pass."),
        (voyage(size=6), "Fly one space if you like, then roll for an item or pass."),
        (voyage(size=2, levels=1), "Now roll for an item, attack or pass."),
        (duel(CANNON, "pass; fly a1/2", max_items=1, range=1), "Now pass."),
    ],
)
def test_the_prompt_offers_only_what_can_be_done(game, prompt):
    assert game.view(1).prompt == prompt
