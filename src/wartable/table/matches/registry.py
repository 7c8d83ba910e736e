"""All the matches of a table. Those in use are in memory; the rest load when they are asked for."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from wartable.engine import Outcome, WartableError
from wartable.table.limits import Limits
from wartable.table.matches.actions.seating import attendance
from wartable.table.matches.jobs import Jobs
from wartable.table.matches.match import Match
from wartable.table.matches.moves.move_log import MoveLog, stored_variant
from wartable.table.matches.scheduler import Scheduler
from wartable.table.matches.settings import Seat, Settings, Status
from wartable.table.matches.store import Batch, MatchStore, SavedMatch
from wartable.table.matches.tokens import new_match_id
from wartable.table.refusal import RefusalError

_MOST_IN_MEMORY = 1_500
_IDLE_SECONDS = 900
_SECONDS_STEPS_ARE_KEPT = 3
_TICKS_A_ROUND = 20


@dataclass
class _Loaded:
    match: Match
    scheduler: Scheduler
    used: float

    @property
    def in_use(self) -> bool:
        return self.match.presence.is_connected or self.scheduler.is_busy


class Registry:
    def __init__(self, store: MatchStore, jobs: Jobs, limits: Limits) -> None:
        self.observers: list[Callable[[Match], None]] = []
        """Called with a match when it is made or loaded, and after each of its changes."""
        self._store = store
        self._jobs = jobs
        self._limits = limits
        self._loaded: OrderedDict[str, _Loaded] = OrderedDict()
        self._loading: dict[str, asyncio.Task[Match]] = {}

    async def find(self, match_id: str) -> Match:
        """The match. It may be forgotten during a long wait, so find it again to change it."""
        if loaded := self._loaded.get(match_id):
            loaded.used = time.monotonic()
            self._loaded.move_to_end(match_id)
            return loaded.match
        if match_id not in self._loading:
            self._loading[match_id] = task = asyncio.create_task(self._load(match_id))
            task.add_done_callback(lambda _: self._loading.pop(match_id))
        return await asyncio.shield(self._loading[match_id])

    async def _load(self, match_id: str) -> Match:
        saved = self._store.load(match_id) if match_id.isalnum() else None
        if saved is None:
            raise RefusalError("not_found", "There is no such match at this table.")
        try:
            return self._admit(await self._replay(saved))
        except WartableError as error:
            detail = (
                f"This match's game is missing, or its rules have changed since it was played: "
                f"{str(error).rstrip('.')}. The match has been left as it is."
            )
            raise RefusalError("unavailable", detail) from None

    async def _replay(self, saved: SavedMatch) -> Match:
        """A long match is replayed in parts, so that others' moves are answered in between."""
        log = MoveLog(stored_variant(saved.settings), saved.settings.created)
        for _ in log.load(saved.batches):
            await asyncio.sleep(0)
        return Match(saved, log, self._store, self._limits)

    async def series(self, match_id: str) -> AsyncIterator[Match]:
        """A match and each rematch after it, as far as they can be loaded."""
        match = await self.find(match_id)
        yield match
        with suppress(RefusalError):
            while match.status.rematch:
                yield (match := await self.find(match.status.rematch))

    def _admit(self, match: Match) -> Match:
        self._loaded[match.id] = _Loaded(match, Scheduler(match, self._jobs), time.monotonic())
        match.observers.append(self._tell_observers)
        match.changed()
        return match

    def _tell_observers(self, match: Match) -> None:
        for observer in self.observers:
            observer(match)

    async def create(
        self, settings: Settings, seats: list[Seat], opening: Batch, verdict: Outcome | None = None
    ) -> Match:
        """Store a new match with its first dice, so that a seat can move at once."""
        saved = SavedMatch(new_match_id(), settings, Status(tuple(seats), verdict), [opening])
        return self._add(saved, await self._replay(saved))

    def _add(self, saved: SavedMatch, match: Match, ended: Match | None = None) -> Match:
        """Store a match and, in the same step, that it is the rematch of one that has `ended`."""
        self._check_room(match)
        practice, store = saved.settings.practice, self._store
        status = replace((ended or match).status, rematch=match.id)
        with store.transaction():
            store.add(saved, match.closed)
            if ended:
                store.amend(ended.id, status, over=True)
            dropped = store.drop_practice(self._limits.practice_matches) if practice else []
        store.count += not practice
        for match_id in dropped:
            self.drop(match_id)
        with suppress(RefusalError):  # The scheduler rolls them, should the disk be full just now.
            match.roll()
        self._admit(match)
        if ended:
            ended.status = status
            ended.changed()
        return match

    def _check_room(self, match: Match) -> None:
        limits = self._limits
        if not match.settings.practice and self._store.count >= limits.matches:
            detail = f"This table holds its limit of {limits.matches:,} matches."
            raise RefusalError("too_many", detail, 3600)
        if not match.people and not match.closed:
            busy = (loaded.match for loaded in self._loaded.values() if loaded.scheduler.is_busy)
            if sum(not other.people for other in busy) >= limits.bot_matches:
                detail = f"At most {limits.bot_matches} matches of bots alone run at once."
                raise RefusalError("too_many", detail, 10)

    def rematch(self, match: Match) -> str:
        """The id of the next match, in which every seat has moved on by one."""
        if not match.over:
            raise RefusalError("not_now", "A rematch has to wait for the end of this game.")
        if match.status.rematch:
            return match.status.rematch
        seats = [seat.for_rematch() for seat in match.status.seats]
        settings = replace(match.settings, created=int(time.time()), rolls=(), start=0)
        if settings.daily:
            settings = replace(settings, daily=None, hints=True)
        status = Status((seats[-1], *seats[:-1]), organiser_cut_off=match.status.organiser_cut_off)
        saved = SavedMatch(new_match_id(), settings, status, [])
        log = MoveLog(match.variant, settings.created)
        return self._add(saved, Match(saved, log, self._store, self._limits), match).id

    def drop(self, match_id: str) -> None:
        """Let go of a match that has been deleted from the store, and send its viewers away."""
        if loading := self._loading.get(match_id):
            loading.add_done_callback(lambda _: self.drop(match_id))
        if loaded := self._loaded.pop(match_id, None):
            loaded.scheduler.stop()
            loaded.match.dropped = True
            loaded.match.presence.ring()

    async def resume(self) -> None:
        """Wake the bots and clocks of unfinished matches, the newest first."""
        for match_id in reversed(self._store.ids(over=False)):
            with suppress(WartableError):
                await self.find(match_id)

    async def tend(self) -> None:
        """Each second: show who has come or gone, and free the memory of what is idle."""
        while True:
            self.forget_idle()
            matches = [loaded.match for loaded in self._loaded.values()]
            for tick in range(_TICKS_A_ROUND):
                await asyncio.sleep(1 / _TICKS_A_ROUND)
                quiet_since = time.time() - _SECONDS_STEPS_ARE_KEPT
                for match in matches[tick::_TICKS_A_ROUND]:
                    if match.presence.is_connected:
                        match.presence.ring_if_changed(attendance(match))
                    if match.log.updated < quiet_since:
                        match.history.drop_steps()

    def forget_idle(self) -> None:
        now, spare = time.monotonic(), len(self._loaded) - _MOST_IN_MEMORY
        for loaded in list(self._loaded.values()):
            patience = _IDLE_SECONDS if spare <= 0 else 1
            if now - loaded.used < patience:
                break
            if not loaded.in_use:
                self._loaded.pop(loaded.match.id).scheduler.stop()
                spare -= 1

    def close(self) -> None:
        while self._loaded:
            self._loaded.popitem()[1].scheduler.stop()
