"""What a seat may know: its view, the samples drawn from it, and the moves of its bot."""

from collections import Counter

import pytest

from tests.games.airships.voyages import CANNON, ENTRY, PLATING, SHOP, duel, label, voyage, wander
from wartable.bots import find_bot
from wartable.engine import SPECTATOR, Stream
from wartable.engine.state import legal_moves
from wartable.games.airships.coach import advise
from wartable.games.airships.knowledge.sampling import beliefs
from wartable.games.airships.tactics.bots import ExpertBot

pytestmark = pytest.mark.rules

ITEM_TURNS = [
    CANNON,
    PLATING,
    SHOP,
    "item; d6 3; crew atk",
    "item; d6 4; crew dfn",
    "item; d6 6; lose atk",
]
SMALL_HOLDS = [
    {"max_items": 3},
    {"max_items": 3, "wear": True},
    {"max_items": 2, "roll_when_full": True},
    {"max_items": 1, "players": 3},
]


def all_of(view):
    history = [event.to_json() for event in view.history]
    return view.board, history, view.prompt, view.to_move, view.legal, view.svg(), view.markup()


def hold_of(ship):
    return tuple(ship.cargo().values())


@pytest.mark.parametrize("viewer", [2, SPECTATOR])
def test_ruling_others_see_an_item_turn_as_one_event(viewer):
    views = [duel(CANNON, "pass", turn).view(viewer) for turn in ITEM_TURNS]
    assert all(all_of(view) == all_of(views[0]) for view in views)
    assert [event.kind for event in views[0].history] == ["item", "pass", "item"]


@pytest.mark.parametrize("viewer", [2, SPECTATOR])
@pytest.mark.parametrize("begun", ["item", "item; d6 3", "item; d6 3; crew atk", "item; d6 6"])
def test_ruling_others_cannot_tell_that_a_die_or_a_choice_is_awaited(viewer, begun):
    opening = [CANNON, "pass", SHOP, "pass; fly b1/1"]
    assert all_of(duel(*opening, begun).view(viewer)) == all_of(duel(*opening).view(viewer))


def test_an_attack_shows_everybody_the_atk_and_the_dfn_that_it_met():
    view = duel(CANNON, "item; d6 6", "attack 2").view()
    assert view.history[-1].text == "Red attacks Blue, ATK 2 to DFN 0: a hit, down to hull 19."
    red, blue = view.board["ships"]
    assert (red["seen_atk"], red["seen_dfn"]) == ({"value": 2, "rolls_since": 0}, None)
    assert (blue["seen_atk"], blue["seen_dfn"]) == (None, {"value": 0, "rolls_since": 0})


def test_only_the_target_learns_whether_wear_took_an_item():
    bare = duel(SHOP, "pass", CANNON, "attack 1", wear=True)
    stormy = duel("item; d6 6", "pass", PLATING, "attack 1", wear=True)
    assert all_of(bare.view(2)) == all_of(stormy.view(2))
    assert bare.view(1).history[-1].kind == "attack"
    assert stormy.view(1).history[-1].text == "The shot knocks away an item: your DFN is now 1."


def test_holds_are_opened_when_the_game_is_over_and_not_when_a_ship_falls():
    game = duel(CANNON, SHOP, "pass; attack 2; pass", players=3, hull=2)
    assert [bool(ship["cargo"]) for ship in game.view(2).board["ships"]] == [False, True, False]
    game.play("attack 3")
    assert all(ship["cargo"] for ship in game.view().board["ships"])


@pytest.mark.parametrize("name", ["random", "easy", "medium", "expert", "hunter"])
def test_a_bot_moves_the_same_in_positions_that_its_seat_cannot_tell_apart(name):
    def bot(seed):
        maker = find_bot(ENTRY, name)
        return ExpertBot(Stream(seed), 600) if maker is ExpertBot else maker(Stream(seed))

    for seed in range(2):
        games = [duel(CANNON, CANNON, turn, hull=3, max_items=3) for turn in ITEM_TURNS]
        assert len({bot(seed).choose(game.view(2)) for game in games}) == 1


@pytest.mark.slow
def test_the_coach_says_the_same_in_positions_that_its_seat_cannot_tell_apart():
    first, last = (duel(CANNON, CANNON, turn).view(2) for turn in (CANNON, ITEM_TURNS[-1]))
    assert advise(first) == advise(last)


def test_samples_vary_by_the_odds_of_the_die():
    view, stream = duel(CANNON).view(2), Stream(1)
    holds = Counter(hold_of(view.sample(stream).ship(1)) for _ in range(1800))
    expected = {
        (2, 1, False, False): 600,
        (1, 2, False, False): 600,
        (1, 1, True, False): 300,
        (1, 1, False, True): 300,
    }
    assert holds == pytest.approx(expected, abs=60)


def test_no_sample_of_a_game_that_goes_on_is_locked():
    view, stream = duel(CANNON, CANNON, max_items=1).view(1), Stream(1)
    assert not any(view.sample(stream).is_locked() for _ in range(200))


def possible_holds(game, seat):
    """Every hold that the rules allow a seat after what a spectator saw, by trying all the dice."""
    start = game.variant.start()
    numbers, worlds = game.variant.numbers, [start.ship(seat)]

    def staged(ship, captain):
        state = start.copy()
        state.ships[seat - 1] = ship.copy()
        state.captain = state.ship(captain)
        return state

    def finished(state, move):
        state = state.copy()
        rolls = state.ship(seat).rolls
        state.play(move)
        if state.ship(seat).rolls > rolls:
            return [state.ship(seat)]
        return [ship for then in legal_moves(state) for ship in finished(state, then)]

    def struck(ship, attack):
        state = staged(ship, attack["seat"])
        state.captain.atk = attack["atk"]
        state.play(numbers[f"attack {seat}"])
        return state.ship(seat)

    for event in game.view().history:
        facts = event.facts
        if event.kind == "item" and facts["seat"] == seat:
            states = [staged(ship, seat) for ship in worlds if start.may_roll(ship)]
            worlds = [ship for state in states for ship in finished(state, numbers["item"])]
        elif event.kind == "attack" and facts["seat"] == seat:
            worlds = [ship for ship in worlds if ship.atk == facts["atk"]]
        elif event.kind == "attack" and facts["target"] == seat:
            worlds = [struck(ship, facts) for ship in worlds if ship.guard() == facts["dfn"]]
        worlds = list({hold_of(ship): ship for ship in worlds}.values())
    return {hold_of(ship) for ship in worlds}


@pytest.mark.slow
@pytest.mark.parametrize("options", SMALL_HOLDS, ids=label)
def test_a_belief_holds_exactly_what_agrees_with_all_that_was_seen(options):
    for seed in range(4):
        for game in wander(duel(**options), seed, 50):
            if game.over or game.state.flown or game.view(2).board["step"] != "act":
                continue
            belief, ship = beliefs(game.view(1))[2], game.state.ship(2).copy()
            believed, stream = set(), Stream(seed)
            for _ in range(20 * len(belief.holds)):
                belief.deal(ship, stream, False)
                believed.add(hold_of(ship))
            assert believed == possible_holds(game, 2)
            assert hold_of(game.state.ship(2)) in believed


def test_a_sample_looks_like_the_real_position_to_its_viewer():
    stream = Stream(3)
    for game in wander(voyage(hull=3, max_items=3, range=4, wear=True), 5, 120):
        for seat in (SPECTATOR, 1):
            view = game.view(seat)
            assert ENTRY.hooks.view.board(view.sample(stream), seat) == view.board
