"""The sketches that ship, their mirror images, and games too large to sketch."""

import numpy as np
import pytest

import wartable
from tests.helpers import played
from tools.games.icbm_sketches import recompute
from wartable.bots import find_bot, play_turn
from wartable.bots.playing import play_move
from wartable.engine import CHANCE, Stream
from wartable.engine.state import legal_moves
from wartable.games.icbm import PRESETS, daily
from wartable.games.icbm.coach import advise
from wartable.games.icbm.solver import estimate, sketches
from wartable.games.icbm.solver.induction import Study
from wartable.games.icbm.solver.limits import timetable_of

pytestmark = pytest.mark.slow

HUGE = {"columns": 12, "warheads": 12, "markers": 12}


def positions(game, seed):
    """Each state of the rest of a game that the medium bot plays."""
    bot, dice = find_bot(game.variant.entry, "medium")(Stream(0)), Stream(seed)
    while not game.over:
        yield game.state
        if game.state.to_move == CHANCE:
            faces = legal_moves(game.state)
            game.play(faces[dice.below(len(faces))])
        else:
            play_move(game, bot)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_expert_opens_a_preset_without_working_anything_out(preset, monkeypatch):
    for cached in (estimate._outlook, sketches.tables_of, sketches.promise_of):
        cached.cache_clear()
    monkeypatch.delattr(Study, "tables")
    monkeypatch.delattr(sketches, "promise")
    game = wartable.new_game("icbm", preset)
    expert = find_bot(game.variant.entry, "expert")(Stream(0))
    play_turn(game, expert)
    game.roll(Stream(0))
    assert play_turn(game, expert)[-1] == "fire"


@pytest.mark.parametrize(
    ("preset", "cities"), [("win50", "abcd"), ("win70", "def"), ("easy", "def")]
)
def test_a_shipped_or_mirrored_sketch_agrees_with_a_fresh_one(preset, cities):
    game = played("icbm", ";".join(f"city {column}" for column in cities), preset)
    timetable, layout = timetable_of(game.state.scenario), game.state.cities
    kept, fresh = estimate.Outlook(timetable, layout), estimate.Outlook(timetable, layout)
    fresh._tables = dict(sketches.study_of(timetable, layout).tables(lambda share: None))
    aiming = (state for state in positions(game, 3) if state.to_move != CHANCE)
    errors = [abs(kept.read(state)[0] - fresh.read(state)[0]) for state in aiming]
    assert len(errors) > 20
    assert max(errors) < (1e-4 if cities[0] == "a" else 0.01)


def test_the_shipped_ranking_of_layouts_is_up_to_date():
    key, promises = next(iter(recompute("win90").items()))
    with np.load(sketches.SHIPPED) as shipped:
        assert shipped[key] == pytest.approx(promises)


def test_the_coach_calls_an_estimate_from_trial_games_rough_and_compares_none():
    game = played("icbm", "city a; city b; city c; city d; aim l2", **HUGE)
    advice = advise(game.view(1))
    assert advice["rough"]
    assert "trial games from here, so your chance is probably between" in advice["text"]
    assert "points" not in advice["text"]
    assert "%" not in advice["warning"]
    assert "rough" not in advise(wartable.new_game("icbm").view(1))


def test_no_two_dice_of_a_daily_game_share_a_name():
    for seed in range(10):
        states = positions(wartable.new_game("icbm", "win90"), seed)
        names = [daily.name_die(state) for state in states if state.to_move == CHANCE]
        assert len(names) == len(set(names))
