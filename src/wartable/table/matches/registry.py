"""All the matches of a table. Those in use are in memory; the rest load when they are asked for."""

import asyncio
import time
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, replace

from wartable.engine import WartableError
from wartable.table.limits import Limits
from wartable.table.matches.match import Match
from wartable.table.matches.scheduler import Steward
from wartable.table.matches.settings import Seat, Standing, Terms
from wartable.table.matches.stored_moves import Passage
from wartable.table.matches.tokens import new_match_id
from wartable.table.refusal import RefusalError
from wartable.table.storage.database import Saved, Store
from wartable.table.workers.pool import Workers
from wartable.table.workers.review import Review

_MOST_IN_MEMORY = 1_500
_IDLE_SECONDS = 900
_MOVES_LOADED_AT_ONCE = 1_000
_TICKS_A_ROUND = 20


@dataclass
class _Place:
    match: Match
    steward: Steward
    used: float
    review: Review | None = None

    @property
    def in_use(self) -> bool:
        reviewing = self.review is not None and not self.review.task.done()
        return self.match.company.is_connected or self.steward.is_busy or reviewing

    def stop(self) -> None:
        self.steward.stop()
        if self.review:
            self.review.task.cancel()


class Hall:
    def __init__(self, store: Store, limits: Limits, workers: Workers) -> None:
        self.store = store
        self.limits = limits
        self.workers = workers
        self._places: OrderedDict[str, _Place] = OrderedDict()
        self._loading: dict[str, asyncio.Task[Match]] = {}

    async def find(self, match_id: str) -> Match:
        """The match. It may be forgotten during a long wait, so find it again to change it."""
        if place := self._places.get(match_id):
            place.used = time.monotonic()
            self._places.move_to_end(match_id)
            return place.match
        if match_id not in self._loading:
            self._loading[match_id] = task = asyncio.create_task(self._load(match_id))
            task.add_done_callback(lambda _: self._loading.pop(match_id))
        return await asyncio.shield(self._loading[match_id])

    async def _load(self, match_id: str) -> Match:
        saved = self.store.load(match_id) if match_id.isalnum() else None
        if saved is None:
            raise RefusalError("not_found", "There is no such match at this table.")
        try:
            return self._admit(await self._replay(saved))
        except (WartableError, LookupError) as error:
            detail = f"This match's game is missing or has changed: {error}."
            raise RefusalError("unavailable", detail) from None

    async def _replay(self, saved: Saved) -> Match:
        if sum(len(passage.moves) for passage in saved.passages) > _MOVES_LOADED_AT_ONCE:
            return await asyncio.to_thread(Match, saved, self.store, self.limits)
        return Match(saved, self.store, self.limits)

    def _admit(self, match: Match) -> Match:
        self._places[match.id] = _Place(match, Steward(match, self.workers), time.monotonic())
        return match

    async def create(self, terms: Terms, seats: list[Seat], opening: Passage | None) -> Match:
        """Store a new match with its first dice, so that a seat can move at once."""
        saved = Saved(new_match_id(), terms, Standing(tuple(seats)), [opening] if opening else [])
        match = await self._replay(saved)
        return self._add(saved, match)

    def _add(self, saved: Saved, match: Match, ended: Saved | None = None) -> Match:
        """Store a match and, in the same step, the standing of one that it follows."""
        self._check_room(match)
        practice = saved.terms.practice
        with self.store.transaction():
            self.store.add(saved, match.closed)
            if ended:
                self.store.amend(ended.id, ended.standing, over=True)
            dropped = self.store.drop_practice(self.limits.practice_matches) if practice else []
        self.store.count += not practice
        for match_id in dropped:
            if place := self._places.pop(match_id, None):
                place.stop()
        with suppress(RefusalError):  # The steward rolls them, should the disk be full just now.
            match.roll()
        return self._admit(match)

    def _check_room(self, match: Match) -> None:
        if not match.terms.practice and self.store.count >= self.limits.matches:
            detail = f"This table holds its limit of {self.limits.matches:,} matches."
            raise RefusalError("too_many", detail, 3600)
        if not match.people and not match.closed:
            matches = (place.match for place in self._places.values() if place.steward.is_busy)
            if sum(not other.people for other in matches) >= self.limits.bot_matches:
                detail = f"At most {self.limits.bot_matches} matches of bots alone run at once."
                raise RefusalError("too_many", detail, 10)

    def rematch(self, match: Match) -> str:
        """The id of the next match, in which every seat has moved on by one."""
        if not match.over:
            raise RefusalError("not_now", "A rematch has to wait for the end of this game.")
        if match.standing.rematch:
            return match.standing.rematch
        seats = [
            Seat(True, None, seat.name, seat.token, seat.invite) if seat.human else seat
            for seat in match.standing.seats
        ]
        terms = replace(match.terms, created=int(time.time()), rolls=(), start=0)
        saved = Saved(new_match_id(), terms, Standing((seats[-1], *seats[:-1])), [])
        standing = replace(match.standing, rematch=saved.id)
        ended = Saved(match.id, match.terms, standing, [])
        self._add(saved, Match(saved, self.store, self.limits), ended)
        match.standing = standing
        match.changed()
        return saved.id

    def review(self, match: Match) -> Review:
        """A closed match's review, which this starts if need be. A failure is told once."""
        place = self._places[match.id]
        review = place.review = place.review or Review(match, self.workers.reviews)
        if review.failure:
            place.review = None
            raise review.failure
        return review

    async def resume(self) -> None:
        """Wake the bots and clocks of unfinished matches, the newest first."""
        for match_id in reversed(self.store.ids(over=False)):
            with suppress(WartableError):
                await self.find(match_id)

    async def tend(self) -> None:
        """Each second: flush the store, show who has come or gone, and forget what is idle."""
        while True:
            await self.store.flush()
            for lane in self.workers:
                lane.dismiss_idle()
            self.forget_idle()
            places = list(self._places.values())
            for tick in range(_TICKS_A_ROUND):
                await asyncio.sleep(1 / _TICKS_A_ROUND)
                for place in places[tick::_TICKS_A_ROUND]:
                    place.match.company.ring_if_changed()

    def forget_idle(self) -> None:
        now, spare = time.monotonic(), len(self._places) - _MOST_IN_MEMORY
        for place in list(self._places.values()):
            patience = _IDLE_SECONDS if spare <= 0 else 1
            if now - place.used < patience:
                break
            if not place.in_use:
                self._places.pop(place.match.id).stop()
                spare -= 1

    def close(self) -> None:
        for place in self._places.values():
            place.stop()
        for lane in self.workers:
            lane.close()
