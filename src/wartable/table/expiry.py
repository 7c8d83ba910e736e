"""Deleting matches: when the host asks, and some time after their end if the host has set one."""

import asyncio
import logging
import re
import time
from collections.abc import Sequence

from wartable.engine import WartableError
from wartable.engine.errors import quote
from wartable.table.matches.registry import Registry
from wartable.table.refusal import RefusalError
from wartable.table.storage.database import Store
from wartable.table.storage.listing import finished_before

_UNITS = {"seconds": 1, "minutes": 60, "hours": 3_600, "days": 86_400, "weeks": 604_800}
_DURATION = re.compile(r"(\d{1,9}) *([a-z]+)", re.ASCII)
_MATCHES_AT_ONCE = 10
_LONGEST_PAUSE_SECONDS = 60
_log = logging.getLogger("wartable")


def read_duration(given: str) -> int:
    """The seconds in "90d" or "12 hours". A lone "m" is refused, since it could mean months."""
    found = _DURATION.fullmatch(given.strip().lower())
    if found and int(found[1]) and found[2] != "m":
        for unit, seconds in _UNITS.items():
            if unit.startswith(found[2]):
                return int(found[1]) * seconds
    raise WartableError(
        f"--expire-after takes a time such as 90d, 8w, 12h or 30min, not {quote(given)}"
    )


def delete_matches(store: Store, registry: Registry, matches: Sequence[str]) -> int:
    """Delete matches for good, and send their viewers away. Gives the number that there were."""
    deleted = store.delete(matches)
    for match in matches:
        registry.drop(match)
    return deleted


async def expire_matches(store: Store, registry: Registry, seconds: int) -> None:
    """Keep deleting the matches that ended so long ago, a few at a time so that no move waits."""
    while True:
        try:
            # The stored time is rounded down to a second.
            while due := finished_before(store, time.time() - seconds - 1, _MATCHES_AT_ONCE):
                delete_matches(store, registry, due)
                await asyncio.sleep(0.01)
        except RefusalError as error:
            _log.warning("Old matches could not be deleted: %s", error)
        await asyncio.sleep(min(seconds, _LONGEST_PAUSE_SECONDS))
