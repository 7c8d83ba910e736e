"""The solver. Row 10 runs from red's core c10 to blue's outer p10 and core q10."""

import json
import random
from pathlib import Path

import pytest

from tests.games.nanobots.test_house_rules import random_table
from tests.games.nanobots.test_rules import answering, battle, opening, play
from tests.helpers import run_wartable
from wartable import WartableError, load_game, new_game
from wartable.engine import Stream
from wartable.engine.files.records import split_moves
from wartable.engine.state import legal_moves
from wartable.games.nanobots.planning.draft import begin, fingerprint
from wartable.games.nanobots.rules.notation import END
from wartable.games.nanobots.rules.pieces import BOOSTED, SHIP, new_piece, resized
from wartable.games.nanobots.rules.position import IN_PLAY
from wartable.games.nanobots.solver import find_win, solve
from wartable.games.nanobots.solver.assault import Assault
from wartable.games.nanobots.solver.hunt import Hunter
from wartable.games.nanobots.solver.proof import Prover

slow = pytest.mark.slow
POSITIONS = Path(__file__).with_name("positions")


def solved(game):
    """The solver's moves, which must win."""
    seat, moves = game.to_move, solve(game).facts["moves"]
    assert play(game.copy(), "; ".join(moves)).winners == [seat]
    return moves


def has_no_win(game):
    return solve(game).facts == {"moves": [], "exhaustive": True}


@slow
@pytest.mark.parametrize(
    ("options", "moves"),
    [
        ({"radius": 7}, ""),
        ({"radius": 8}, ""),
        ({"layout": "flank"}, "roll; d12 7"),
        ({"boosters": 3}, "roll; d12 9; keep"),
    ],
)
def test_it_finds_the_first_turn_wins_and_grace_stops_them(options, moves):
    solved(opening(moves, **options))
    assert has_no_win(opening(moves, grace=1, **options))


def test_it_proves_that_steady_cannot_win_the_first_turn_of_standard():
    assert has_no_win(opening())


@slow
def test_it_admits_when_it_has_not_tried_everything():
    search = find_win(opening("roll; d12 12").state, 20_000)
    assert (search.win, search.settled) == (None, False)


@slow
@pytest.mark.parametrize(
    ("red", "blue", "options", "needed"),
    [
        ("o12:4 m10:4", "", {}, "detonate p10"),
        ("g10:4 f10:3 p5:7", "", {}, "halt"),
        ("j10:1 i10:3 i11:3 p5:7", "", {}, "shoot q10"),
        ("j10:7 p5:7 n7:4", "n10:7", {}, "select n7"),
        ("j10:7 p5:7 l10:2", "", {}, "select l10"),
        ("p5:7 l10:5 m11:3", "", {"core": "attrition"}, "shoot q10"),
        ("f10:5 k3:4", "h10:4 f14:5 k4:7", {"ships": 3}, "detonate k4"),
        ("g10:4+ p5:7", "", {"boosters": 1}, "move m10"),
    ],
)
def test_each_way_to_win(red, blue, options, needed):
    assert needed in solved(battle(red, blue, **options))


@slow
def test_a_guard_that_shields_itself_takes_an_emp():
    red, guarded = "j10:7 p5:7 n11:6 i14:1", "select o10; shield o10"
    assert "emp" in solved(answering(red, "o10:6", guarded))
    assert has_no_win(answering(red, "o10:6", guarded, emp_pierces=False))


@slow
def test_a_shield_is_dropped_by_shooting_its_raiser():
    shielded = "select o5; shield o10"
    moves = solved(answering("j10:7 p3:7 o14:7 k5:3", "o10:1 o5:6", shielded))
    assert moves.index("shoot o5") < moves.index("shoot o10")
    assert has_no_win(answering("j10:7 p3:7 o14:7", "o10:1 o5:6", shielded))


@slow
def test_it_carries_on_from_every_point_of_a_winning_turn():
    game = opening(radius=8)
    for move in solved(game)[:-1]:
        game.play(move)
        solved(game)


def test_positions_with_nothing_to_search():
    assert has_no_win(opening("roll"))
    assert has_no_win(battle("j10:7 p5:7", "", "select p5; shoot p10; select j10; shoot q10"))
    with pytest.raises(WartableError, match="give a record"):
        solve(new_game("nanobots"))


@slow
def test_the_command_prints_moves_that_a_record_takes(tmp_path):
    game, file = opening(radius=7), tmp_path / "evening.toml"
    file.write_text(str(game.record()), encoding="utf-8")
    facts = json.loads(run_wartable("solve", "nanobots", file, "--json").stdout)
    heading, _, moves = run_wartable("solve", "nanobots", file).stdout.partition("\n")
    assert heading == "Red wins this turn:"
    assert play(game, moves).winners == [1]
    assert game.moves[2:] == facts["moves"]


def wins_by_brute_force(state, seen):
    if state.winners or fingerprint(state) in seen:
        return bool(state.winners)
    seen.add(fingerprint(state))
    for move in legal_moves(state):
        if move != END:
            after = state.copy()
            after.play(move)
            if wins_by_brute_force(after, seen):
                return True
    return False


def small_position(seed, **house_rules):
    """A few ships about blue's mothership, after blue has raised some covers."""
    luck = random.Random(seed)
    game = battle(
        moves="end; steady; launch",
        radius=luck.choice([5, 6, 9]),
        core=luck.choice(["one-shot", "one-shot", "attrition"]),
        emp_pierces=luck.random() < 0.5,
        boosters=1,
        **house_rules,
    )
    state, board = game.state, game.state.board

    def place(seat, size, near, within):
        free = [s for s in range(board.spaces) if state.is_empty(s)]
        space = luck.choice([s for s in free if board.distance(s, near) <= within] or free)
        boost = BOOSTED if size >= 5 and luck.random() < 0.15 else 0
        state.add_ship(new_piece(SHIP, seat, size, space) | boost)
        return space

    for _ in range(luck.randint(1, 5)):
        place(2, luck.choice([1, 3, 5, 6, 7, 7]), board.core(2), 4)
    space = board.core(2)
    for size in luck.choice(
        [(1, 6), (2, 3), (3, 4), (4, 5, 7), (3, 6, 7), (5, 6, 6), (4, 7, 7, 7)]
    ):
        space = place(1, size, *luck.choice([(space, 1), (board.core(2), 7)]))
    for move in [move for move in game.legal_moves() if move.startswith("select")]:
        if move in game.legal_moves():
            game.play(move)
            game.play(luck.choice([m for m in game.legal_moves() if "shield" in m] or ["done"]))
    play(game, "end; steady; launch")
    if luck.random() < 0.3:
        state.add_stock(IN_PLAY, 2, -state.stock(IN_PLAY, 2))
    for outer in board.outers(2):
        state.put(resized(state.at(outer), luck.choice([0, 3, 7, 7, 7, 7, 7, 7, 7])))
    return state


@slow
@pytest.mark.parametrize("house_rules", [False, True])
def test_the_proof_agrees_with_brute_force_and_the_searches_claim_no_more(house_rules):
    verdicts, planned = [], 0
    for seed in range(30 if house_rules else 100):
        table = random_table(random.Random(seed))
        table["speed"] = [speed % 3 for speed in table["speed"]]  # to keep brute force short
        state = small_position(seed, **table if house_rules else {})
        verdicts.append(wins_by_brute_force(state.copy(), set()))
        prover = Prover(state)
        assert (prover.search(10**7) is not None, prover.settled) == (verdicts[-1], True), seed
        hunted = Hunter(begin(state), Stream(seed)).hunt(begin(state), 2_000)
        assaulted = Assault(begin(state), Stream(seed)).search(300, 100)
        assert verdicts[-1] or (hunted is None and assaulted is None), seed
        planned += assaulted is not None
    assert 0.15 < sum(verdicts) / len(verdicts) < 0.85
    assert planned >= 0.85 * sum(verdicts)


@slow
@pytest.mark.parametrize("name", ["missed-3", "missed-6"])
def test_a_deep_win_with_an_emp_is_found_from_every_point_of_it(name):
    game = load_game(POSITIONS / f"{name}.toml")
    for move in split_moves((POSITIONS / f"{name}.solution.txt").read_text()):
        assert find_win(game.state, 1_000_000).win, move
        game.play(move)
