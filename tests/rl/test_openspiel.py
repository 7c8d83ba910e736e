import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts

from tests.checking.cards import card_game
from tests.rl.agents import every_game, every_preset
from tools.dev.environments import ROOT
from wartable.engine import Game, Stream, Variant, read_record
from wartable.rl import spiel
from wartable.rl.retracing import retrace

SMALL = {
    "nanobots": {"radius": 5, "ships": 2, "turn_limit": 4},
    "icbm": {"columns": 3, "rows": 4, "cities": 1, "must_survive": 1, "warheads": 2, "waves": 1},
    "airships": {"players": 3, "size": 2, "levels": 1, "hull": 2, "quiet_turns": 9},
}


def small(game):
    return pyspiel.load_game(f"wartable_{game}", SMALL.get(game, {}))


def after(game, moves):
    state = game.new_initial_state()
    for move in moves.split("; "):
        state.apply_action(game.variant.numbers[move])
    return state


@pytest.mark.slow
@every_preset
def test_random_sim_test_passes(game, preset):
    loaded = pyspiel.load_game(f"wartable_{game}(preset={preset},max_moves=80)")
    pyspiel.random_sim_test(loaded, num_sims=1, serialize=True, verbose=False)


@pytest.mark.slow
@every_game
def test_random_sim_test_passes_on_whole_games(game):
    pyspiel.random_sim_test(small(game), num_sims=3, serialize=True, verbose=False)


@every_preset
def test_a_preset_holds_and_survives_being_saved(game, preset):
    loaded = pyspiel.load_game(f"wartable_{game}(preset={preset})")
    for twin in (loaded, pyspiel.load_game(str(loaded)), pickle.loads(pickle.dumps(loaded))):
        assert twin.variant.options == Variant.of(game, preset).options


def test_an_option_overrides_the_preset_even_with_its_usual_value():
    options = pyspiel.load_game("wartable_icbm(preset=hard,hit=4,waves=2)").variant.options
    assert (options["hit"], options["waves"], options["mirv"]) == (4, 2, True)


def match(game, searcher, ours, seed):
    """OpenSpiel's search in the first seat, and our bot in the others."""
    bots = [searcher, *(spiel.bot(game, ours, seed) for _ in range(game.num_players() - 1))]
    state = game.new_initial_state()
    returns = pyspiel.evaluate_bots(state, bots, seed)
    assert state.game.over
    assert [seat for seat, value in enumerate(returns, 1) if value > 0] == state.game.winners
    return returns[0]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["icbm", "nanobots", "connect_four"])
def test_both_of_openspiels_mcts_bots_play_ours(name):
    game, luck = small(name), np.random.RandomState(0)
    in_python = mcts.MCTSBot(game, 2, 6, mcts.RandomRolloutEvaluator(1, luck), random_state=luck)
    in_c = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 0), 2, 6, 100, False, 0, False)
    match(game, in_python, "easy", 0)
    match(game, in_c, "easy", 0)


@pytest.mark.slow
def test_mcts_beats_random_so_the_returns_have_the_right_sign():
    game = small("connect_four")
    searcher = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(1, 0), 2, 60, 99, True, 0, False
    )
    assert [match(game, searcher, "random", seed) for seed in range(3)] == [1, 1, 1]


@pytest.mark.slow
def test_ismcts_plays_our_bots_at_airships():
    game, luck = small("airships"), np.random.RandomState(0)
    searcher = ismcts.ISMCTSBot(
        game, mcts.RandomRolloutEvaluator(1, luck), 2, 25, random_state=luck
    )
    for seed in range(2):
        match(game, searcher, "easy", seed)


def test_a_player_is_shown_no_secret_of_another():
    game = pyspiel.load_game("wartable_airships(players=2)")
    cannon, crew = after(game, "item; d6 1"), after(game, "item; d6 3; crew dfn")
    for ask in ("information_state_string", "observation_string", "observation_tensor"):
        assert getattr(cannon, ask)(1) == getattr(crew, ask)(1)
        assert getattr(cannon, ask)(0) != getattr(crew, ask)(0)


def test_resampled_states_vary_and_keep_the_information_state_and_the_cut_off():
    game = pyspiel.load_game("wartable_airships(players=2,max_moves=8)")
    state = after(game, "item; d6 1; pass; item; d6 2")
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    samples = [state.resample_from_infostate(1, sampler) for _ in range(12)]
    assert len(set(map(str, samples))) > 2
    for sample in samples:
        assert sample.information_state_string(1) == state.information_state_string(1)
        for _ in range(3):
            assert not sample.is_terminal()
            sample.apply_action(0)
        assert sample.is_terminal()
    assert str(pickle.loads(pickle.dumps(samples[0]))) == str(samples[0])


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"wear": True, "max_items": 2, "roll_when_full": True}])
def test_a_resampled_state_has_a_history_that_leads_to_it(options):
    game = pyspiel.load_game("wartable_airships", {"players": 3, "size": 2, "levels": 1} | options)
    state, luck = game.new_initial_state(), np.random.RandomState(0)
    sampler, differing = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0), 0
    while not state.is_terminal() and len(state.history()) < 80:
        player = len(state.history()) % 3
        sample, again = state.resample_from_infostate(player, sampler), game.new_initial_state()
        for action in sample.history():
            again.apply_action(action)
        assert str(again) == str(sample)
        assert again.information_state_string(player) == state.information_state_string(player)
        differing += sample.history() != state.history()
        state.apply_action(luck.choice(state.legal_actions()))
    assert differing > 10


def test_a_history_is_found_for_a_game_that_cannot_retrace_its_own(tmp_path):
    variant = Variant.of(card_game(tmp_path))
    view = Game(variant, ["deal 1", "deal 2", "bet", "hold", "deal 3", "deal 4", "bet"]).view(2)
    games = [Game(variant, retrace(view, Stream(seed))) for seed in range(10)]
    assert all(game.view(2).history == view.history for game in games)
    assert len({game.moves[4] for game in games}) > 2


@every_game
def test_chance_is_declared_only_by_games_that_have_it(game):
    is_deterministic = (
        small(game).get_type().chance_mode == pyspiel.GameType.ChanceMode.DETERMINISTIC
    )
    assert is_deterministic == (game == "connect_four")


@pytest.mark.parametrize("sample", range(12, 18))
def test_house_rules_survive_a_game_string(sample):
    variant = read_record(ROOT / f"tests/conformance/nanobots-{sample}.toml").variant
    given = {
        name: " ".join(map(str, value)) if isinstance(value, tuple) else value
        for name, value in variant.options.items()
    }
    game = pyspiel.load_game("wartable_nanobots", given)
    saved = pyspiel.serialize_game_and_state(game, game.new_initial_state())
    for twin in (pyspiel.load_game(str(game)), pyspiel.deserialize_game_and_state(saved)[0]):
        assert twin.variant.options == variant.options


def test_an_illegal_action_is_refused_and_changes_nothing():
    game = small("icbm")
    state = game.new_initial_state()
    with pytest.raises(ValueError, match="cit"):
        state.apply_action(game.variant.numbers["fire"])
    assert state.history() == state.game.moves == []
