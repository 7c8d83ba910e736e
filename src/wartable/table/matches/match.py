"""One match: its play, its seats, and the two ways in which they change.

Every change is stored before it is made in memory, and nothing awaits in between. So a refusal
leaves no trace, and no viewer is ever shown what a kill could take back.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from hmac import compare_digest
from typing import Literal

from wartable.engine import CHANCE, NOBODY, SPECTATOR, Outcome, Record, Variant
from wartable.engine.options import canonical
from wartable.engine.view import Mover
from wartable.table.limits import Limits
from wartable.table.matches.dice import roll
from wartable.table.matches.frames import Teller
from wartable.table.matches.journal import Journal
from wartable.table.matches.presence import Company
from wartable.table.matches.records import write_record
from wartable.table.matches.settings import Seat, Standing
from wartable.table.matches.stored_moves import Passage, told_bit, write_passage
from wartable.table.matches.tokens import digest
from wartable.table.refusal import RefusalError
from wartable.table.storage.database import Saved, Store
from wartable.table.workers.match_jobs import Play

AUTOPLAY = "easy"


@dataclass
class Proposal:
    """A question to the other people. An undo would keep the first `kept` moves."""

    id: int
    kind: Literal["undo", "replace"]
    by: int
    seat: int
    waiting: list[int]
    bot: str | None = None
    kept: int = 0
    agreed: list[int] = field(default_factory=list)


class Match:
    def __init__(self, saved: Saved, store: Store, limits: Limits) -> None:
        self.id = saved.id
        self.terms = saved.terms
        self.standing = saved.standing
        self.variant = Variant.of(saved.terms.game, saved.terms.preset, saved.terms.options)
        self.journal = Journal(self.variant, saved.terms.created, saved.passages)
        self.teller = Teller(self.journal)
        self.company = Company(self.variant.seats, limits)
        self.proposal: Proposal | None = None
        self.proposals = 0
        self.trouble: str | None = None
        self.deadline: float | None = None
        self.overdue = False
        """Whether the clock has run out on this turn, which a bot now finishes."""
        self.on_change: Callable[[], None] = lambda: None
        self.store = store
        self.turn = self.journal.last_seat(len(self.journal))
        """The seat whose turn it is, as a spectator can tell. A die is part of a turn."""
        self._follow_turn()

    def seat(self, number: int) -> Seat:
        return self.standing.seats[number - 1]

    @property
    def seat_numbers(self) -> range:
        return range(1, len(self.standing.seats) + 1)

    @property
    def people(self) -> list[int]:
        """The seats that people are playing themselves."""
        return [number for number in self.seat_numbers if self.seat(number).plays_in_person]

    @property
    def seats_in(self) -> list[int]:
        """The seats that the rules have not put out of the game."""
        return self.variant.entry.hooks.view.seats_in(self.journal.state)

    @property
    def over(self) -> bool:
        return self.journal.state.to_move == NOBODY or self.standing.verdict is not None

    @property
    def closed(self) -> bool:
        """Whether no more moves can be made, so that nothing need be hidden."""
        return self.over or self.terms.opened

    @property
    def outcome(self) -> Outcome | None:
        return self.standing.verdict or (self.journal.game().outcome if self.over else None)

    @property
    def bot_to_move(self) -> str | None:
        """The bot that plays the turn, if one does."""
        if self.closed:
            return None
        return self.seat(self.turn).bot or (AUTOPLAY if self.overdue else None)

    def version(self, viewer: int) -> int:
        return self.journal.hearings[viewer].version + (self.standing.verdict is not None)

    def to_move(self, viewer: int) -> Mover:
        return None if self.over else self.journal.view(viewer).to_move

    def may_move(self, viewer: int) -> bool:
        """Whether this viewer is to send the next move, or may type in the awaited die."""
        if viewer == SPECTATOR or self.closed or not self.seat(viewer).plays_in_person:
            return False
        mover = self.journal.state.to_move
        if mover == CHANCE and self.terms.dice == "real":
            return viewer == self.turn or not self.variant.entry.has_secrets
        return mover == viewer

    def viewer(self, token: str | None) -> int:
        """The seat that a token proves; with none, a spectator."""
        if token is None:
            return SPECTATOR
        proof = digest(token)
        for number, seat in enumerate(self.standing.seats, 1):
            if seat.token and compare_digest(seat.token, proof):
                return number
        detail = "That token holds no seat here. The seat may have moved to another device."
        raise RefusalError("bad_token", detail)

    def play(self, viewer: int | None = None) -> Play:
        """The moves for a worker: all, or none beyond the last that a viewer was told of."""
        known = len(self.journal) if viewer is None else self.journal.known(viewer)
        return Play(self.id, self.variant, self.journal.moves[:known])

    def record(self) -> Record:
        self.check_revealed()
        return write_record(self.id, self.terms, self.standing, self.journal, self.outcome)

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

    def check_mover(self, seat: int) -> None:
        self.check_open()
        if self.seat(seat).resigned:
            raise RefusalError("not_now", "You have resigned.")
        if self.seat(seat).bot:
            raise RefusalError("not_now", "A bot is playing your seat. Take it back first.")
        if not self.may_move(seat):
            raise RefusalError("not_your_move", "It is not your move.")

    def move(self, seat: int, version: int, move: str) -> None:
        """Make a person's move, in the position that they saw."""
        sent = (version, self.variant.numbers.get(canonical(move)))
        if sent == self.journal.hearings[seat].last_sent:
            raise RefusalError("already_played", "That move has been made, and it counted once.")
        self.check_version(seat, version)
        self.check_mover(seat)
        if self.proposal and seat in self.proposal.agreed and self._is_secret(move):
            # A secret die now would make the undo fail, and so be found out.
            detail = "You are for an undo. Wait for the others' answers, or withdraw yours."
            raise RefusalError("not_now", detail)
        self.advance([move])

    def _is_secret(self, move: str) -> bool:
        game = self.journal.game()
        (mark,) = write_passage(self.variant, game.state, 0, [game.check(move)]).marks
        return not mark & told_bit(SPECTATOR)

    @property
    def scripted_rolls(self) -> Sequence[str]:
        """The scripted results that are still to come."""
        if not self.terms.rolls:
            return ()
        return self.terms.rolls[self.journal.movers[self.terms.start :].count(CHANCE) :]

    @property
    def table_rolls(self) -> bool:
        """Whether the table rolls the dice of this turn."""
        secret_bot = self.variant.entry.has_secrets and self.bot_to_move is not None
        return self.terms.dice == "server" or self.overdue or secret_bot or not self.people

    @property
    def awaits_table_dice(self) -> bool:
        return self.journal.state.to_move == CHANCE and not self.closed and self.table_rolls

    def advance(self, moves: Sequence[str | int]) -> None:
        """Make moves, and roll the dice that they call for."""
        game = self.journal.game()
        script = list(self.scripted_rolls)
        for move in moves:
            if game.state.to_move == CHANCE:
                del script[:1]
            game.play(move)
        while game.state.to_move == CHANCE and self.table_rolls:
            game.play(roll(self.variant, game.state, script.pop(0) if script else None))
        passage = write_passage(self.variant, self.journal.state, len(self.journal), game.played)
        self._enter(passage, game.over)

    def roll(self) -> None:
        """Roll the awaited dice, if they are the table's to roll."""
        if self.awaits_table_dice:
            self.advance([])

    def rewind(self, kept: int) -> None:
        self._enter(Passage(kept, (), (), int(time.time())), over=False)

    def _enter(self, passage: Passage, over: bool) -> None:
        with self.store.transaction():
            self.store.append(self.id, self.journal.passages, passage)
            if over:
                self.store.amend(self.id, self.standing, over)
        seen = self.version(SPECTATOR)
        self.journal.enter(passage)
        if self.version(SPECTATOR) != seen:
            if self.proposal and (over or self.proposal.kind == "undo"):
                self.proposal = None
            self._follow_turn()
        self.changed()

    def amend(self, standing: Standing) -> None:
        """Store a change of seats, or a verdict."""
        with self.store.transaction():
            self.store.amend(self.id, standing, self.over or standing.verdict is not None)
        deciders = self._who_decides()
        self.standing = standing
        if self.over or deciders != self._who_decides():
            self.proposal = None
        self._tend_clock()
        self.changed()

    def _who_decides(self) -> list[tuple[int, bool]]:
        """The people, and whether each has sat down. A proposal lapses when this changes."""
        return [(number, self.seat(number).token is not None) for number in self.people]

    def amend_seat(self, number: int, **changes: object) -> None:
        self.amend(self.standing.with_seat(number, **changes))

    def changed(self) -> None:
        self.company.ring()
        self.on_change()

    def _follow_turn(self) -> None:
        mover = self.to_move(SPECTATOR)
        if isinstance(mover, int) and mover != self.turn:
            self.turn, self.deadline, self.overdue = mover, None, False
        self._tend_clock()

    def _tend_clock(self) -> None:
        """Stop the clock, or give the turn its time unless it has been given."""
        clock = self.terms.clock
        if clock is None or not self._clock_may_run():
            self.deadline, self.overdue = None, False
        elif self.deadline is None:
            self.deadline = time.monotonic() + clock.seconds

    def _clock_may_run(self) -> bool:
        if self.closed or not self.seat(self.turn).plays_in_person:
            return False
        played = self.journal.movers[self.terms.start : self.journal.known(SPECTATOR)]
        begun = any(mover != CHANCE for mover in played)
        return begun and all(self.seat(number).token for number in self.people)
