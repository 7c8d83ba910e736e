"""The work that a worker is sent: a run of game numbers, in each of a few batches."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from wartable.bots import RandomBot
from wartable.lab.running.batch import UNFINISHED, Batch, turn_counter
from wartable.lab.running.random_games import MOST_ENDINGS, MOST_SEATS, RandomGames, unpack
from wartable.lab.running.replay_measures import FOLLOWED, examine
from wartable.lab.running.spreadsheet import Columns
from wartable.lab.running.tally import GameResult, Outcome, Tally, Totals


class Chunk(NamedTuple):
    """A finished part of a job."""

    totals: Totals
    rows: str
    seconds: float


@dataclass(frozen=True)
class Job:
    batches: tuple[Batch, ...]
    details: bool = False
    followed: int = FOLLOWED
    """With details, the games below this number also get their chances estimated."""
    columns: Columns | None = None
    """Set if a row is wanted for each game."""

    def play(self, first: int, stop: int) -> Chunk:
        began = time.perf_counter()
        totals = Totals.empty(len(self.batches))
        rows = []
        if len(self.batches) == 1 and not self.columns and self.plays_fast(self.batches[0]):
            fast, rotations = _random_games(self.batches[0]), self.batches[0].rotations
            for number in range(first, min(stop, first + rotations)):
                for code, times in fast.count(number, stop, rotations):
                    totals.tallies[0].add(_result(fast, code, number % rotations), times)
        else:
            players = list(map(self.player, self.batches, totals.tallies))
            for number in range(first, stop):
                results = [play(number) for play in players]
                for at, result in enumerate(results):
                    totals.tallies[at].add(result)
                    if at:
                        totals.pairs[at].add(results[0], result)
                    if self.columns:
                        rows.append(self.columns.row_of(self.batches[at], number, result))
        text = self.columns.write(rows) if self.columns else ""
        return Chunk(totals, text, time.perf_counter() - began)

    def plays_fast(self, batch: Batch) -> bool:
        """Whether the bare loop for random bots can play these games."""
        entry = batch.variant.entry
        fits = batch.variant.seats <= MOST_SEATS and len(entry.endings) < MOST_ENDINGS
        return fits and not self.details and all(maker is RandomBot for maker in batch.makers())

    def player(self, batch: Batch, tally: Tally) -> Callable[[int], GameResult]:
        """A function that plays the game of a number. It may add samples and places to `tally`."""
        if self.plays_fast(batch):
            fast = _random_games(batch)
            return lambda number: _result(fast, fast.play(number), number % batch.rotations)
        start, makers = batch.start(), batch.makers()

        def play(number: int) -> GameResult:
            game, result = batch.play(number, start, makers)
            if self.details:
                examine(game, len(batch.opening), number, result, tally, self.followed)
            return result

        return play


def _random_games(batch: Batch) -> RandomGames:
    endings = [*batch.variant.entry.endings, ""]
    return RandomGames(batch.start().state, batch.seed, endings, turn_counter(batch.variant))


def _result(games: RandomGames, code: int, rotation: int) -> GameResult:
    first, winners, ending, turns, moves = unpack(code)
    outcome = Outcome(rotation, first, winners, games.endings[ending] or UNFINISHED)
    return GameResult(outcome, {"turns": turns, "moves": moves})
