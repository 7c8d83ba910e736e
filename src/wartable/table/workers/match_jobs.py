"""What workers do for a match: a bot's turn, advice, and reading a record."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any
from warnings import catch_warnings

from wartable.bots import find_bot, hints, win_chances
from wartable.bots.playing import play_move
from wartable.engine import (
    CHANCE,
    Game,
    Outcome,
    Record,
    RecordWarning,
    Stream,
    Variant,
    View,
    WartableError,
)
from wartable.engine.files.records import MAX_MOVES, parse_record, split_moves
from wartable.engine.history import History
from wartable.engine.stream import MAX_SEED
from wartable.table.cache import Recent
from wartable.table.matches.match import Match
from wartable.table.matches.moves.dice import roll
from wartable.table.matches.records import noted_verdict
from wartable.table.matches.store import Batch

_MOST_MOVES_A_JOB = 2_000
_COACH_SAMPLES = 16
_DRAW_SAMPLES = 64
_DRAW_MARGIN = 0.02
"""So small a lead is within the noise of an estimate."""
_games = Recent[str, Game](64)


@dataclass(frozen=True)
class Play:
    """A match's moves so far, as a worker is sent them."""

    match: str
    variant: Variant
    moves: Sequence[int]

    @classmethod
    def of(cls, match: Match, viewer: int | None = None) -> "Play":
        """All the moves, or none beyond the last that a viewer was told of."""
        known = len(match.history) if viewer is None else match.history.known(viewer)
        return cls(match.id, match.variant, match.history.moves[:known])

    def until(self, played: int) -> "Play":
        return Play(self.match, self.variant, self.moves[:played])

    def game(self) -> Game:
        """The game. A worker keeps it, and replays it only if the match has gone another way."""
        game = _games.get(self.match)
        if game is None or game.played != list(self.moves[: len(game.played)]):
            game = Game(self.variant)
        for move in self.moves[len(game.played) :]:
            game.state.play(move)
            game.played.append(move)
        return _games.put(self.match, game)


def take_turn(play: Play, name: str, rolls: Sequence[str]) -> list[int]:
    """A bot's moves up to the next die or seat.

    With secrets it rolls and plays on, so that its turn is stored in one step and the time between
    its parts tells nothing.
    """
    game, entry = play.game(), play.variant.entry
    seat, script = game.state.to_move, list(rolls)
    bot = find_bot(entry, name)(Stream(secrets.randbelow(MAX_SEED)))
    while game.state.to_move == seat and len(game.played) < len(play.moves) + _MOST_MOVES_A_JOB:
        play_move(game, bot)
        while entry.has_secrets and game.state.to_move == CHANCE:
            game.play(roll(play.variant, game.state, script.pop(0) if script else None))
    return game.played[len(play.moves) :]


def accepts_draw(play: Play, seat: int, contenders: Sequence[int]) -> bool:
    """Whether a draw is worth as much to the seat as playing on, judged from its own view.

    A draw gives each of the contenders an equal share, as it does in `win_chances`. Seats that
    have resigned cannot win, so their chances are left out. The same position gets the same answer.
    """
    entry, view, stream = play.variant.entry, play.game().view(seat), Stream(0)
    samples = range(_DRAW_SAMPLES if entry.has_secrets else 1)
    chances = [win_chances(entry, view.sample(stream)) for _ in samples]
    own = fmean(row[seat - 1] for row in chances)
    at_stake = fmean(sum(row[other - 1] for other in contenders) for row in chances)
    return own <= at_stake * (1 / len(contenders) + _DRAW_MARGIN)


def hint(play: Play, version: int) -> dict[str, Any]:
    """The expert's seed is the seat's version, so a hint depends on no secret."""
    return hints.hint(play.game(), Stream(version))


def coach(play: Play, seat: int) -> dict[str, Any]:
    advise = play.variant.entry.hooks.coach.advise or _advise_plainly
    return advise(play.game().view(seat))


def _advise_plainly(view: View) -> dict[str, Any]:
    entry, stream = view.variant.entry, Stream(0)
    samples = range(_COACH_SAMPLES if entry.has_secrets else 1)
    chance = fmean(win_chances(entry, view.sample(stream))[view.seat - 1] for _ in samples)
    text = f"Your chance to win is roughly {chance:.0%}."
    return {"text": text, "chance": round(chance, 4), "rough": True}


def picture(play: Play, viewer: int) -> str:
    return play.game().view(viewer).svg()


def set_up(variant: Variant, moves: str) -> Batch:
    """Moves, written as in a record, to start a match after."""
    spelt = split_moves(moves, variant.numbers)
    if len(spelt) > MAX_MOVES:
        raise WartableError(f"more than {MAX_MOVES:,} moves, the limit for a record")
    return _opening(Record(variant, tuple(spelt)))


def _opening(record: Record) -> Batch:
    """A record's moves, checked and marked. A refusal names the move at fault."""
    history = History(record.variant)
    for move in Game.from_record(record).played:
        history.play(move)
    return Batch.of(record.variant, 0, history.moves, history.marks, history.state)


@dataclass(frozen=True)
class OpenedRecord:
    variant: Variant
    opening: Batch
    players: list[str]
    verdict: Outcome | None
    warnings: list[str]


def open_record(saved: str | bytes) -> OpenedRecord:
    with catch_warnings(record=True, action="always") as caught:
        record = parse_record(saved)
        opening = _opening(record)
    doubts = [str(each.message) for each in caught if each.category is RecordWarning]
    return OpenedRecord(record.variant, opening, record.players, noted_verdict(record), doubts)
