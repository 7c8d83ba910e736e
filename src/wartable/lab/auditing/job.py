"""The audit's games, as a worker plays them: with their cost, and with what else is asked for."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from wartable.bots.playouts import play_randomly
from wartable.engine import Game, Moves, Stream, WartableError
from wartable.lab.auditing import usage
from wartable.lab.auditing.players import (
    SECONDS_A_GAME_MOVE,
    SECONDS_A_PLAYOUT_MOVE,
    seconds_a_copy,
    seconds_to_think,
)
from wartable.lab.running.batch import Batch
from wartable.lab.running.job import Job
from wartable.lab.running.tally import GameResult, Outcome, Sample, Tally

MICROSECONDS = 1_000_000
FAILED = "failed"
LONG_ENOUGH_TO_TIRE = 20
"""In a game of fewer turns a seat, it is no hardship to play out a result that is settled."""
_SETTLED_PLAYOUTS = 20
_OWN_LANE = 1000
"""The lane of a game's streams that the audit's playouts take, far above any seat's."""


@dataclass(frozen=True)
class AuditJob(Job):
    gather: Literal["", "usage", "probes"] = ""
    tolerant: bool = False
    """Whether a game that raises counts as `failed`, as it may under options that nobody tried."""

    def plays_fast(self, batch: Batch) -> bool:
        return False

    def player(self, batch: Batch, tally: Tally) -> Callable[[int], GameResult]:
        start, makers = batch.start(), batch.makers()

        def play(number: int) -> GameResult:
            try:
                game, result = batch.play(number, start, makers)
            except WartableError:
                if not self.tolerant:
                    raise
                outcome = Outcome(number % batch.rotations, 0, 0, FAILED)
                return GameResult(outcome, {"turns": 0, FAILED: 1})
            reasons = self._examine(batch, game, result, Stream(batch.seed, number, _OWN_LANE))
            for reason, rank in reasons.items():
                tally.offer(reason, Sample(rank, number, tuple(game.played)))
            return result

        return play

    def _examine(
        self, batch: Batch, game: Game, result: GameResult, stream: Stream
    ) -> dict[str, int]:
        """Add to a game's numbers, and give the reasons to show it, each with its rank."""
        variant, (outcome, numbers) = batch.variant, result
        decisions = usage.decisions_of(game)
        numbers["decisions"] = sum(len(each.legal) > 1 for each in decisions)
        numbers["choices"] = sum(len(each.legal) for each in decisions if len(each.legal) > 1)
        numbers["dice"] = numbers["moves"] - len(decisions)
        length = numbers["turns"], numbers["decisions"], numbers["moves"]
        seconds = sum(seconds_to_think(variant, bot, *length) for bot in batch.bots)
        seconds = seconds / len(batch.bots) + SECONDS_A_GAME_MOVE * numbers["moves"]
        reasons = {f"winners:{outcome.winners}": 0, f"first:{outcome.share(outcome.first):.0f}": 0}
        reasons["hero won" if outcome.share(outcome.rotation + 1) else "hero lost"] = int(
            not outcome.winners
        )
        if numbers["turns"] >= LONG_ENOUGH_TO_TIRE * variant.seats and _settled(game, stream):
            numbers["settled"], reasons["settled"] = 1, 0
        if self.gather == "usage":
            numbers |= usage.count_choices(game, decisions)
            numbers |= _count_holders(game, decisions, outcome, reasons)
        elif self.gather == "probes":
            found, work = usage.probe(game, decisions, stream)
            numbers |= found
            copies = usage.POSITIONS * usage.PLAYOUTS * numbers["choices"] / max(1, length[1])
            seconds += work * SECONDS_A_PLAYOUT_MOVE + copies * seconds_a_copy(variant)
        numbers["cost"] = round(MICROSECONDS * seconds)
        return reasons | {"any": 0}


def _count_holders(
    game: Game, decisions: list[usage.Decision], outcome: Outcome, reasons: dict[str, int]
) -> Counter[str]:
    numbers: Counter[str] = Counter()
    if outcome.winners:
        for name, seat in usage.find_holders(game, decisions).items():
            numbers[f"held:{name}"] = numbers[f"held by {seat}:{name}"] = 1
            if outcome.winners == 1 << seat:
                numbers[f"holder won:{name}"], reasons[f"holder won:{name}"] = 1, 0
    return numbers


def _settled(game: Game, stream: Stream) -> bool:
    """Whether, from halfway, even random play always gives the result that the game had."""
    halfway, moves = game.after(len(game.played) // 2).state, Moves()
    if not game.state.winners:
        return False
    for _ in range(_SETTLED_PLAYOUTS):
        play_randomly(end := halfway.copy(), moves, stream, 10 * len(game.played))
        if end.winners != game.state.winners:
            return False
    return True
