"""The parts of the audit: when games show a flaw, what a piece is, and which fix is tried next."""

from dataclasses import replace
from random import Random

import pytest

from tests.lab.toys import WAGER, wager
from wartable import WartableError, lab
from wartable.cli.commands.audit import _save
from wartable.engine import Preset, Record, Variant
from wartable.lab.auditing.candidates import Candidates
from wartable.lab.auditing.evidence import judge
from wartable.lab.auditing.flaws import Draws, UnfairSeat
from wartable.lab.auditing.pieces import pieces_of
from wartable.lab.auditing.series import Series, Setup
from wartable.lab.running.tally import GameResult, Outcome, Totals
from wartable.lab.studies.wording import changes


class Coins:
    """Stands in for a runner. Each bot's games are drawn, or won by seat 1, at known rates."""

    def __init__(self, seed, **rates):
        self.random, self.rates = Random(seed), rates

    def play(self, job, first, stop, rows):
        drawn, won = self.rates[job.batches[0].bots[0]]
        totals = Totals.empty(1)
        games = [
            0 if self.random.random() < drawn else 2 if self.random.random() < won else 4
            for _ in range(first, stop)
        ]
        for winners in set(games):
            result = GameResult(Outcome(0, 1, winners, "won"), {"turns": 2, "cost": 30_000})
            totals.tallies[0].add(result, games.count(winners))
        yield totals


def status(flaw, seed, weak, strong):
    setup = Setup(wager(seats=2).variant, 0, ("weak", "strong"))
    judging = judge(Series(Coins(seed, weak=weak, strong=strong), 1), setup, flaw)
    try:
        while True:
            next(judging)
    except StopIteration as end:
        return end.value.status


@pytest.mark.slow
def test_a_game_that_lies_on_two_limits_at_once_seldom_gets_a_finding():
    edge, runs = (0.15, 0.6), 100
    flaws = Draws(), UnfairSeat(1, True)
    false = sum(any(status(f, n, edge, edge) == "found" for f in flaws) for n in range(runs))
    assert false <= runs / 20


@pytest.mark.parametrize(
    ("weak", "strong", "verdict"),
    [(0.5, 0.5, "found"), (0.0, 0.9, "found"), (0.6, 0.0, "disputed"), (0.02, 0.02, "clear")],
)
def test_the_stronger_player_has_the_last_word(weak, strong, verdict):
    assert {status(Draws(), n, (weak, 0.5), (strong, 0.5)) for n in range(5)} == {verdict}


def test_pieces_are_read_from_the_moves_and_a_place_is_none():
    moves = ["pass", "buy farm", "buy mill", "put a1 pawn", "put b2 pawn", "put b1 king"]
    pieces = pieces_of(Variant.of(replace(WAGER, vocabulary=lambda options: moves)))
    assert {name: sorted(piece.moves) for name, piece in pieces.items()} == {
        "pass": [0],
        "buy": [1, 2],
        "put": [3, 4, 5],
        "buy farm": [1],
        "buy mill": [2],
        "put … pawn": [3, 4],
        "put b1 king": [5],
    }


def searched(base, mends):
    candidates = Candidates(base)
    while variant := candidates.propose():
        candidates.misses[variant] = float(not mends(variant.options))
    return candidates.best and changes(base, candidates.best), list(candidates.misses)


@pytest.mark.parametrize(
    ("mends", "fix"),
    [
        (lambda o: o["odds"] <= 13, {"odds": 13}),
        (lambda o: o["odds"] <= 1 or o["idle"], {"idle": True}),
        (lambda o: o["odds"] >= 24 or o["idle"], {"odds": 24}),
        (lambda o: o["odds"] == 21, {"odds": 21}),
        (lambda o: o["seats"] > 1, None),
    ],
)
def test_the_search_ends_at_the_smallest_change_for_as_many_players(mends, fix):
    found, tries = searched(wager().variant, mends)
    assert found == fix
    assert len(tries) < 25


def test_the_recommended_preset_is_tried_first_and_pared_down():
    preset = Preset("Mended.", {"idle": True, "draws": 50}, recommended=True)
    base = Variant.of(replace(WAGER, presets={**WAGER.presets, "mended": preset}))
    found, tries = searched(base, lambda options: options["idle"])
    assert changes(base, tries[0]) == preset.options
    assert found == {"idle": True}


def test_a_saved_fix_never_replaces_another_file(tmp_path):
    one, other = (Record(Variant.of("icbm", None, {"hit": hit})) for hit in (2, 3))
    names = [_save(each, tmp_path, "luck-fix") for each in (one, other, one)]
    assert names == [str(tmp_path / f"luck-fix{n}.toml") for n in ("", "-2", "")]


@pytest.mark.parametrize("bots", ["easy", "easy,easy", "easy,medium,expert"])
def test_an_audit_takes_two_different_bots(bots):
    with pytest.raises(WartableError, match="two bots"):
        lab.audit("connect_four", bots=bots)
