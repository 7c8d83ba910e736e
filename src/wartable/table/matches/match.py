"""One match: its moves, its seats, and the two ways in which they change.

`advance` and `rewind` change the moves, and `amend` changes all else. Every change is stored before
it is made in memory, and nothing awaits in between. So a refusal leaves no trace, and no viewer is
ever shown what a kill could take back.
"""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from hmac import compare_digest

from wartable.engine import CHANCE, NOBODY, SPECTATOR, Outcome
from wartable.engine.history import Draft, told_bit
from wartable.engine.options import canonical
from wartable.engine.view import Mover, name_mover
from wartable.table.limits import Limits
from wartable.table.matches.clock import Clock
from wartable.table.matches.moves.dice import daily_roll, roll
from wartable.table.matches.moves.frames import Frames
from wartable.table.matches.moves.move_log import MoveLog
from wartable.table.matches.outcomes import contenders, outcome_by_rules, verdict_on
from wartable.table.matches.presence import Presence
from wartable.table.matches.settings import Seat, Status
from wartable.table.matches.store import Batch, MatchStore, SavedMatch
from wartable.table.refusal import RefusalError

AUTOPLAY = "easy"
_log = logging.getLogger("wartable")


class Match:
    def __init__(self, saved: SavedMatch, log: MoveLog, store: MatchStore, limits: Limits) -> None:
        """`log` holds the saved match's moves."""
        self.id = saved.id
        self.settings = saved.settings
        self.status = saved.status
        self.log = log
        self.history = log.history
        self.variant = log.history.variant
        self.options = dict(self.variant.options)
        self.limits = limits
        self.frames = Frames(log)
        self.presence = Presence(self.variant.seats, limits)
        self.clock = Clock(saved.settings.clock)
        self.link_deadlines: dict[int, float] = {}
        """For each seat with a `new_link`, when the holder's time to refuse it ends."""
        self.trouble: str | None = None
        """A sentence, while a bot cannot move or its move cannot be stored."""
        self.queued = False
        """Whether a bot has been waiting long for a worker to think in."""
        self.dropped = False
        """Whether the match has been deleted, so that those who still hold it must let go."""
        self.observers: list[Callable[[Match], None]] = []
        """Called after each change, secret moves too. They must not block."""
        self.turn = self.history.last_seat(len(self.history))
        """The seat whose turn it is, as a spectator can tell. A die is part of a turn."""
        self._store = store
        self._follow_turn()

    def seat(self, number: int) -> Seat:
        return self.status.seats[number - 1]

    @property
    def seat_numbers(self) -> range:
        return range(1, len(self.status.seats) + 1)

    @property
    def people(self) -> list[int]:
        """The seats that people are playing themselves."""
        return [number for number, seat in enumerate(self.status.seats, 1) if seat.plays_in_person]

    @property
    def contenders(self) -> list[int]:
        """The seats that may still win: they have not resigned, and the rules keep them in."""
        return contenders(self.variant, self.history.state, self.status.seats)

    @property
    def over(self) -> bool:
        return self.history.state.to_move == NOBODY or self.status.verdict is not None

    @property
    def closed(self) -> bool:
        """Whether no more moves can be made, so that nothing need be hidden."""
        return self.over or self.settings.opened

    @property
    def outcome(self) -> Outcome | None:
        return self.status.verdict or outcome_by_rules(self.variant, self.history.state)

    @property
    def bot_to_move(self) -> str | None:
        """The bot that plays the turn, if one does."""
        if self.closed:
            return None
        return self.seat(self.turn).bot or (AUTOPLAY if self.clock.expired else None)

    def version(self, viewer: int) -> int:
        return self.log.viewers[viewer].version + (self.status.verdict is not None)

    def to_move(self, viewer: int) -> Mover:
        if self.over:
            return None
        return name_mover(self.variant.entry.hooks.view.to_move(self.history.state, viewer))

    def may_move(self, viewer: int) -> bool:
        """Whether this viewer is to send the next move, or may type in the awaited die."""
        if viewer == SPECTATOR or self.closed or not self.seat(viewer).plays_in_person:
            return False
        mover = self.history.state.to_move
        if mover == CHANCE and self.settings.dice == "real":
            return viewer == self.turn or not self.variant.entry.has_secrets
        return mover == viewer

    def seat_of(self, proof: str) -> int:
        """The seat whose token has this digest."""
        for number, seat in enumerate(self.status.seats, 1):
            if seat.token and compare_digest(seat.token, proof):
                return number
        detail = "That token holds no seat here. The seat may have moved to another device."
        raise RefusalError("bad_token", detail)

    def check_revealed(self) -> None:
        if self.variant.entry.has_secrets and not self.closed:
            raise RefusalError("secret", "The record holds secrets until the game is over.")

    def check_open(self) -> None:
        if self.closed:
            raise RefusalError("not_now", "The game is over.")

    def check_version(self, seat: int, version: int) -> None:
        if version != self.version(seat):
            detail = f"The position has changed: it is at version {self.version(seat)}."
            raise RefusalError("stale", detail)

    def check_in_person(self, seat: int) -> None:
        self.check_open()
        if self.seat(seat).resigned:
            raise RefusalError("not_now", "You have resigned.")
        if self.seat(seat).bot:
            raise RefusalError("not_now", "A bot is playing your seat. Take it back first.")

    def check_mover(self, seat: int) -> None:
        self.check_in_person(seat)
        if not self.may_move(seat):
            raise RefusalError("not_your_move", "It is not your move.")

    @property
    def scripted_rolls(self) -> Sequence[str]:
        """The scripted results that are still to come."""
        if not self.settings.rolls:
            return ()
        return self.settings.rolls[self.history.movers[self.settings.start :].count(CHANCE) :]

    @property
    def table_rolls(self) -> bool:
        """Whether the table rolls the dice of this turn."""
        if self.settings.dice == "server" or self.clock.expired or not self.people:
            return True
        return self.variant.entry.has_secrets and self.bot_to_move is not None

    @property
    def awaits_table_dice(self) -> bool:
        return self.history.state.to_move == CHANCE and not self.closed and self.table_rolls

    def move(self, seat: int, version: int, move: str) -> None:
        """Make a person's move, in the position that they saw."""
        sent = (version, self.variant.numbers.get(canonical(move)))
        if sent == self.log.viewers[seat].last_sent:
            raise RefusalError("already_played", "That move has been made, and it counted once.")
        self.check_version(seat, version)
        self.check_mover(seat)
        draft, status = self._draft([move], not self.table_rolls), self.status
        proposal, is_public = status.proposal, draft.marks[0] & told_bit(SPECTATOR)
        if proposal and proposal.kind == "undo" and seat in proposal.agreed and not is_public:
            # A secret die now would make the undo fail, and so be found out.
            detail = "You are for an undo. Wait for the others' answers, or withdraw yours."
            raise RefusalError("not_now", detail)
        if is_public:
            status = self._answered_by_moving(seat)
        self._commit(draft, status)

    def _answered_by_moving(self, seat: int) -> Status:
        """To play on declines a draw, and shows that the seat needs no new link."""
        status, proposal = self.status, self.status.proposal
        if proposal and proposal.kind == "draw" and seat in proposal.waiting and seat == self.turn:
            status = self.noting(status, "declined", seat, "{} plays on, and so declines the draw.")
            status = replace(status, proposal=None)
        if self.seat(seat).new_link:
            status = self.noting(status, "link_refused", seat, "{} is playing, and keeps the seat.")
            status = status.with_seat(seat, new_link=None)
        return status

    def advance(self, moves: Sequence[int]) -> None:
        """Make the moves of the bot whose turn it is, and roll the dice that they call for."""
        status, seat = self.status, self.seat(self.turn)
        if moves and seat.human and not seat.stood_in:
            status = status.with_seat(self.turn, stood_in=self.bot_to_move)
        self._commit(self._draft(moves, real_dice=False), status)

    def roll(self) -> None:
        """Roll the awaited dice, if they are the table's to roll."""
        if self.awaits_table_dice:
            self.advance([])

    def _draft(self, moves: Sequence[str | int], real_dice: bool) -> Draft:
        """The moves and the table's dice after them, cut short if they bring a verdict."""
        draft, script = self.history.draft(), list(self.scripted_rolls)
        for move in moves:
            if draft.state.to_move == CHANCE:
                del script[:1]
            draft.play(move, real_dice)
            if verdict_on(self.variant, draft.state, self.status.seats):
                return draft
        while draft.state.to_move == CHANCE and self.table_rolls:
            draft.play(self._roll(draft, script.pop(0) if script else None))
        return draft

    def _roll(self, draft: Draft, scripted: str | None) -> int:
        if not self.settings.daily:
            return roll(self.variant, draft.state, scripted)
        movers = (*self.history.movers, *(step.before.to_move for step in draft.steps))
        entry, day = self.variant.entry, self.settings.daily
        return daily_roll(entry, day, draft.state, movers.count(CHANCE))

    def _commit(self, draft: Draft, status: Status) -> None:
        if verdict := verdict_on(self.variant, draft.state, status.seats):
            status = replace(status, verdict=verdict)
        over = draft.state.to_move == NOBODY or verdict is not None
        if status.proposal:
            is_public = any(mark & told_bit(SPECTATOR) for mark in draft.marks)
            left = contenders(self.variant, draft.state, status.seats)
            if over or left != self.contenders or (is_public and status.proposal.kind == "undo"):
                status = replace(status, proposal=None)
        moves = [step.move for step in draft.steps]
        batch = Batch.of(self.variant, len(self.history), moves, draft.marks, draft.state)
        self._enter(batch, draft, status, over)

    def rewind(self, kept: int, status: Status) -> None:
        """Take back all but the first `kept` moves, and store a status with that."""
        if kept < self.history.known(SPECTATOR):
            notices = [replace(notice, after=min(notice.after, kept)) for notice in status.notices]
            is_stale = status.proposal and status.proposal.kind == "undo"
            proposal = None if is_stale else status.proposal
            status = replace(status, notices=tuple(notices), proposal=proposal)
        batch = Batch.of(self.variant, kept, (), (), self.history.position(kept))
        self._enter(batch, None, status, over=False)

    def _enter(self, batch: Batch, draft: Draft | None, status: Status, over: bool) -> None:
        with self._store.transaction():
            self._store.append(self.id, self.log.batches, batch)
            if over or status is not self.status:
                self._store.amend(self.id, status, over)
        self.status = status
        self.log.enter(batch, draft)
        self._follow_turn()
        self.changed()

    def amend(self, status: Status) -> None:
        """Store a change of seats, a proposal or a verdict."""
        over = self.over or status.verdict is not None
        if status.proposal and (over or _deciders(status) != _deciders(self.status)):
            status = replace(status, proposal=None)
        with self._store.transaction():
            self._store.amend(self.id, status, over or self.closed)
        self.status = status
        self._follow_turn()
        self.changed()

    def amend_seat(self, number: int, **changes: object) -> None:
        self.amend(self.status.with_seat(number, **changes))

    def noting(self, status: Status, kind: str, seat: int, text: str) -> Status:
        """The status with a notice for everyone. `{}` in its text stands for the seat."""
        text = text.replace("{}", self.variant.entry.seat_name(seat))
        return status.with_notice(kind, seat, text, self.history.known(SPECTATOR))

    def set_queued(self, queued: bool) -> None:
        self.queued = queued
        self.presence.ring()

    def changed(self) -> None:
        self.presence.ring()
        for observer in self.observers:
            try:
                observer(self)
            except Exception:  # The change has been stored, so whoever made it must hear so.
                _log.exception("An observer of a match failed.")

    @property
    def new_link_seconds(self) -> int:
        """How long a seat's holder has to refuse a new link for it."""
        clock, limits = self.settings.clock, self.limits
        is_slow = self.settings.pace == "slow" and not clock
        least = limits.slow_absent_seconds if is_slow else limits.new_link_seconds
        return max(least, clock.seconds if clock else 0)

    def _follow_turn(self) -> None:
        """Bring the turn, its clock and the waits for new links up to date."""
        mover = self.to_move(SPECTATOR)
        if isinstance(mover, int) and mover != self.turn:
            self.turn = mover
            self.clock.stop()
        if self.settings.clock and self._clock_may_run():
            self.clock.start()
        else:
            self.clock.stop()
        self.link_deadlines = {
            number: self.link_deadlines.get(number) or time.monotonic() + self.new_link_seconds
            for number, seat in enumerate(self.status.seats, 1)
            if seat.new_link and not self.closed
        }

    def _clock_may_run(self) -> bool:
        if self.closed or not self.seat(self.turn).plays_in_person:
            return False
        return all(self._has_begun(number) for number in self.people)

    def _has_begun(self, number: int) -> bool:
        """Whether a person has opened the match. Once they have moved, a new link wins no time."""
        seat = self.seat(number)
        if seat.arrived:
            return seat.token is not None
        return number in self.history.movers[self.settings.start :]


def _deciders(status: Status) -> list[tuple[bool, bool, bool]]:
    """Who plays each seat, and whether they have sat down. A proposal lapses when this changes."""
    return [(seat.plays_in_person, seat.resigned, seat.token is None) for seat in status.seats]
