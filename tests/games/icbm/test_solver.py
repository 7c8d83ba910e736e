"""The solver against plain expectimax, against known figures, and at the ends of its reach."""

import json
import subprocess
import sys

import pytest

import wartable
from tests.games.icbm.expectimax import Expectimax
from tests.helpers import played, run_wartable
from tools.games.icbm_tables import recompute
from wartable.engine import Stream, WartableError
from wartable.engine.solving import no_progress
from wartable.games.icbm import PRESETS
from wartable.games.icbm.solver import bounds, cache, induction, solve
from wartable.games.icbm.solver.layouts import built, completions
from wartable.games.icbm.solver.tables import dominance, table
from wartable.games.icbm.solver.tables.stages import Timetable
from wartable.games.icbm.solver.upper_bounds import ceilings

slow = pytest.mark.slow
NAMES = ("columns", "rows", "cities", "must_survive", "markers", "waves", "warheads", "hit", "mirv")


def options(*values):
    return dict(zip(NAMES, values, strict=True))


SMALL_GAMES = [
    pytest.param(options(3, 4, 2, 1, 1, 1, 2, 4, True), id="one wave"),
    pytest.param(options(3, 4, 1, 1, 0, 2, 1, 4, False), id="no markers"),
    pytest.param(options(3, 4, 2, 2, 1, 3, 1, 3, False), id="early waves"),
    pytest.param(options(3, 4, 2, 2, 3, 1, 3, 5, True), id="stacked MIRVs", marks=slow),
    pytest.param(options(3, 4, 2, 1, 2, 2, 2, 4, False), id="a city to spare", marks=slow),
    pytest.param(options(3, 6, 3, 2, 1, 3, 1, 6, True), id="three in the sky", marks=slow),
    pytest.param(options(3, 5, 1, 1, 1, 2, 2, 2, False), id="two pairs", marks=slow),
    pytest.param(options(5, 5, 1, 1, 1, 2, 1, 5, False), id="harmless warheads", marks=slow),
    pytest.param(options(3, 8, 1, 1, 1, 4, 1, 5, False), id="four in the sky", marks=slow),
]
MIDDLING = options(5, 7, 3, 3, 3, 3, 4, 4, True)


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache" / "icbm"


def solved(game):
    return solve(game, no_progress).facts


@pytest.mark.parametrize("small", SMALL_GAMES)
def test_the_solver_agrees_with_expectimax_at_every_step_of_a_game(small):
    game, truth, stream = wartable.new_game("icbm", **small), Expectimax(), Stream(3)
    best = "; ".join(f"city {column}" for column in solved(game)["cities"])
    assert truth.value(played("icbm", best, **small).state) == pytest.approx(
        truth.value(game.state)
    )
    while True:
        facts = solved(game)
        assert facts["lower"] == facts["upper"] == pytest.approx(truth.value(game.state), abs=1e-8)
        if game.over:
            break
        # Moves that keep the game open make for a long one, with shots in it.
        values = truth.values(game.state)
        moves = [move for move in values if 0 < values[move] < 1] or list(values)
        game.play(moves[-1] if stream.below(3) == 0 else moves[stream.below(len(moves))])


def test_the_solver_reads_a_position_in_the_middle_of_a_volley_at_a_mirv():
    small = options(3, 4, 1, 1, 3, 1, 3, 4, True)
    falling = "fire; d6 3; d6 3; d6 3"
    game = played("icbm", f"city b; {falling}; {falling}; aim b4; aim b4; aim b4; fire", **small)
    for face in "533" + "61" + "141" + "4":
        game.play(f"d6 {face}")
        assert solved(game)["lower"] == pytest.approx(Expectimax().value(game.state))


@slow
@pytest.mark.parametrize(
    ("preset", "waves", "chance"),
    [("standard", 1, 0.966160), ("hard", 1, 0.741532), ("hard", 2, 0.236860)],
)
def test_the_solver_matches_an_independent_calculation(preset, waves, chance):
    facts = solved(wartable.new_game("icbm", preset, waves=waves))
    assert facts["lower"] == facts["upper"] == pytest.approx(chance, abs=5e-7)
    assert facts["cities"] == ["a", "b", "c", "d"]


@pytest.fixture(scope="module")
def middling():
    """A position too large for expectimax, with its exact value."""
    start = wartable.new_game("icbm", **MIDDLING).state
    state = built(start, completions(start)[1])
    return state, bounds.position_bounds(state, no_progress).lower


@slow
def test_coarse_boxes_keep_more_placements_and_change_no_value(middling, monkeypatch):
    monkeypatch.setattr(dominance, "_COORDINATES", 6)
    monkeypatch.setattr(dominance, "_BOXES", 8)
    assert bounds.position_bounds(middling[0], no_progress) == pytest.approx([middling[1]] * 2)


@slow
def test_single_precision_in_many_slabs_stays_within_the_stated_rounding(middling, monkeypatch):
    monkeypatch.setattr(table, "_MOST_IN_DOUBLES", 10_000)
    monkeypatch.setattr(table, "_ENTRIES_A_SLAB", 100_000)
    lower, upper = bounds.position_bounds(middling[0], no_progress)
    assert lower - bounds.ROUNDING < middling[1] < upper + bounds.ROUNDING
    assert upper - lower < 1e-5


@slow
@pytest.mark.parametrize("method", [induction.Method("rough", 1e-3, 5e-3), induction.POLICY])
def test_a_rougher_study_still_brackets_the_truth(middling, method, monkeypatch):
    monkeypatch.setattr(bounds, "EXACT", method)
    lower, upper = bounds.position_bounds(middling[0], no_progress)
    assert middling[1] - 0.01 < lower < middling[1] < upper


@slow
@pytest.mark.parametrize("markers", range(4))
def test_trying_every_aim_agrees_with_sifting(markers, monkeypatch):
    state = played("icbm", "city a; city c", **options(4, 6, 2, 1, markers, 2, 4, 4, True)).state
    sifted = bounds.position_bounds(state, no_progress)
    monkeypatch.setattr(induction, "_MOST_STATES_SIFTED", 0)
    tried = bounds.position_bounds(state, no_progress)
    assert tried != sifted
    assert tried == pytest.approx(sifted, abs=2e-7)


@slow
@pytest.mark.parametrize("must_survive", [1, 2])
def test_a_large_game_gets_honest_bounds_from_one_layout(must_survive, monkeypatch):
    game = wartable.new_game("icbm", **options(4, 6, 2, must_survive, 2, 3, 3, 4, False))
    truth = max(bounds.layout_bounds(game.state, no_progress).values()).lower
    monkeypatch.setattr(bounds, "_MOST_SOLVED_EXACTLY", 0)
    facts = solved(game)
    assert truth - 0.01 < facts["lower"] < truth < facts["upper"]
    assert not facts["exact"]
    assert sum(layout["lower"] > 0 for layout in facts["layouts"]) == 1


@slow
def test_ceilings_lie_above_the_truth_and_close_in(middling):
    state, chance = middling
    found = list(ceilings(Timetable(state.scenario), state.cities))
    assert chance < min(found) < 1.4 * chance


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_answered_from_the_shipped_tables(preset, monkeypatch):
    monkeypatch.delattr(bounds, "timetable_of")
    facts = solved(wartable.new_game("icbm", preset))
    assert 0 <= facts["upper"] - facts["lower"] <= 0.01
    placed = played("icbm", "; ".join(f"city {column}" for column in facts["cities"]), preset)
    assert solved(placed)["lower"] == facts["lower"]


@pytest.mark.parametrize("percent", [90, 70, 50, 30, 10])
def test_the_ladder_of_presets_is_near_its_names(percent):
    facts = solved(wartable.new_game("icbm", f"win{percent}"))
    assert facts["lower"] == pytest.approx(percent / 100, abs=0.025)


@pytest.mark.parametrize(
    ("changes", "limit"),
    [
        ({"columns": 12, "warheads": 12}, "1,000 states of a wave"),
        ({"markers": 12}, "ways to aim"),
        ({"rows": 16, "waves": 12}, "4 waves in the sky"),
        pytest.param({"rows": 16}, "positions of a turn", marks=slow),
        ({"columns": 12, "warheads": 1, "cities": 12, "must_survive": 1}, "sets of cities"),
    ],
)
def test_a_game_beyond_reach_is_refused_with_the_limit(changes, limit):
    with pytest.raises(WartableError, match=limit):
        solved(wartable.new_game("icbm", **changes))


TINY = options(3, 4, 1, 1, 1, 2, 2, 4, False)


def test_the_committed_command_writes_the_tables_that_are_read(tmp_path, monkeypatch):
    game = wartable.new_game("icbm", **TINY)
    tables = tmp_path / "presets.json"
    tables.write_text(json.dumps({"tiny": recompute(game)}))
    monkeypatch.setattr(cache, "SHIPPED", tables)
    monkeypatch.delattr(bounds, "timetable_of")
    assert solved(game)["lower"] == pytest.approx(Expectimax().value(game.state))


def test_long_work_reports_progress_and_is_done_once():
    game, told = wartable.new_game("icbm", **TINY), []
    first = solve(game, lambda *news: told.append(news))
    assert any("layout 1 of 2" in doing for doing, _, _ in told)
    assert solve(game, lambda *news: pytest.fail("worked again")) == first


@pytest.mark.parametrize(
    "damage",
    [
        lambda saved: b"",
        lambda saved: saved[: len(saved) // 2],
        lambda saved: b"\xff\xfe\x00" + saved,
        lambda saved: b"[1, 2]",
        lambda saved: b"[" * 100_000,
        lambda saved: saved.replace(b"0.", b"0.1"),
    ],
)
def test_a_damaged_cache_changes_no_answer(own_cache, damage):
    game = wartable.new_game("icbm", **TINY)
    first = solved(game)
    files = list(own_cache.iterdir())
    for file in files:
        file.write_bytes(damage(file.read_bytes()))
    assert files
    assert solved(game) == first


def test_a_cache_that_cannot_be_written_changes_no_answer(own_cache):
    own_cache.parent.write_text("a file where the folder should be")
    assert solved(wartable.new_game("icbm", **TINY))["exact"]


@slow
def test_the_command_answers_for_the_position_in_a_record(tmp_path):
    game = played("icbm", "city a; gap c; aim a2", **TINY)
    record = tmp_path / "evening.toml"
    record.write_text(str(game.record()))
    facts = json.loads(run_wartable("solve", "icbm", record, "--json").stdout)
    assert facts["lower"] == facts["upper"] == pytest.approx(Expectimax().value(game.state))


@slow
def test_the_rules_and_the_lower_bots_start_without_numpy():
    program = """
import sys, wartable
from wartable.bots import find_bot, play_turn
from wartable.engine import Stream
game = wartable.new_game("icbm")
play_turn(game, find_bot(game.variant.entry, "medium")(Stream(0)))
assert game.to_move == "chance" and game.view().board and "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
