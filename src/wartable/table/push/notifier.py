"""Decides when a player is sent a notice.

It looks only at what spectators are shown as it happens: whose turn it is, the clock, proposals and
the end. So neither a notice nor the moment at which it is sent can give a secret move away.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary, WeakValueDictionary

from wartable.engine import WartableError
from wartable.table.matches.match import Match
from wartable.table.push.delivery import Notice, Outbox
from wartable.table.push.wording import word_notice

_SHARE_OF_CLOCK = 1 / 8
_LEAST_WARNING_SECONDS = 30
_NEW_SECONDS = 5
_log = logging.getLogger("wartable")

_Reasons = dict[tuple[str, int], Hashable]
"""For a kind of notice and a seat, a value that changes when there is a new reason to send it."""


@dataclass
class _Watch:
    """What the notifier remembers of one match."""

    reasons: _Reasons
    seen: dict[int, float] = field(default_factory=dict)
    """When each seat's player last said that they were looking."""
    deadline: float | None = None
    warning: asyncio.TimerHandle | None = None


class Notifier:
    def __init__(self, outbox: Outbox) -> None:
        self.outbox = outbox
        self._watches: WeakKeyDictionary[Match, _Watch] = WeakKeyDictionary()
        self._watches_by_id: WeakValueDictionary[str, _Watch] = WeakValueDictionary()
        """A notice may wait longer than its match stays in memory, and must still be withdrawn."""

    def observe(self, match: Match) -> None:
        """Follow a change. All the work is left until the move that made it has been answered."""
        if match.settings.practice:
            return
        reasons = _reasons(match)
        watch = self._watches.get(match) or self._start_watching(match, reasons)
        before, watch.reasons = watch.reasons, reasons
        for (kind, seat), reason in reasons.items() - before.items():
            # Someone who is at the match has a moment to show that they have seen it.
            is_near = kind == "rematch" or match.presence.is_present(seat)
            wait = match.limits.notice_seconds if is_near else 0
            is_current = self._stays(match, watch, kind, seat, reason)
            asyncio.get_running_loop().call_later(wait, self._send, match, kind, seat, is_current)
        if match.clock.deadline != watch.deadline:
            self._set_warning(match, watch)

    def _start_watching(self, match: Match, reasons: _Reasons) -> _Watch:
        """What a match calls for as it is loaded is no news, but a rematch just made is."""
        if time.time() - match.settings.created < _NEW_SECONDS:
            reasons = {key: reason for key, reason in reasons.items() if key[0] != "rematch"}
        self._watches[match] = watch = self._watches_by_id.setdefault(match.id, _Watch(reasons))
        return watch

    def note_seen(self, match: Match, seat: int) -> None:
        """The player is looking at the match, so what has happened so far needs no notice."""
        if watch := self._watches.get(match):
            watch.seen[seat] = time.monotonic()

    def _stays(
        self, match: Match, watch: _Watch, kind: str, seat: int, reason: Hashable
    ) -> Callable[[], bool]:
        since = time.monotonic()
        return lambda: (
            watch.reasons.get((kind, seat)) == reason
            and watch.seen.get(seat, 0) < since
            and not match.dropped
        )

    def _set_warning(self, match: Match, watch: _Watch) -> None:
        if watch.warning:
            watch.warning.cancel()
        control, left = match.settings.clock, match.clock.left
        watch.deadline, watch.warning = match.clock.deadline, None
        if control is None or left is None:
            return
        least = min(_LEAST_WARNING_SECONDS, control.seconds / 2)
        wait = left - max(least, control.seconds * _SHARE_OF_CLOCK)
        watch.warning = asyncio.get_running_loop().call_later(wait, self._warn, match, watch)

    def _warn(self, match: Match, watch: _Watch) -> None:
        watch.warning, deadline = None, watch.deadline
        if match.settings.pace == "slow" or not match.presence.is_present(match.turn):
            self._send(
                match,
                "clock",
                match.turn,
                lambda: (
                    match.clock.deadline == deadline and not (match.clock.expired or match.dropped)
                ),
            )

    def _send(self, match: Match, kind: str, seat: int, is_current: Callable[[], bool]) -> None:
        token = match.seat(seat).token
        if token is None or not is_current():
            return
        try:
            devices = self.outbox.store.subscribers(match.id, token)
        except WartableError as error:
            _log.warning("A notice was not sent: %s", error)
            return
        for device in devices:
            title, body = word_notice(kind, match, seat)
            hurry = match.clock.left if kind == "clock" else None
            self.outbox.send(device, Notice(kind, title, body, match.id, is_current, hurry))


def _reasons(match: Match) -> _Reasons:
    status, people = match.status, match.people
    if match.closed:
        return {("result", seat): True for seat in match.seat_numbers if match.seat(seat).human}
    reasons: _Reasons = {("rematch", seat): True for seat in people if not match.seat(seat).arrived}
    if match.turn in people and match.seat(match.turn).arrived and not match.clock.expired:
        reasons["move", match.turn] = (match.clock.deadline,)
    for seat in status.proposal.waiting if status.proposal else ():
        reasons["proposal", seat] = status.proposals
    for seat, deadline in match.link_deadlines.items():
        reasons["link", seat] = deadline
    return reasons
