"""Hands notices to the push services (RFC 8030), off the event loop, and tries again if asked to.

Each device has a queue and a task of its own, so one that must wait holds up no other. Queues are
not stored: a notice that is still waiting when the table stops is not sent.
"""

import asyncio
import http.client
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

from wartable.engine import WartableError
from wartable.table.json_encoding import encode
from wartable.table.matches.tokens import digest
from wartable.table.push.settings import PushSettings
from wartable.table.storage.push import KeyPair, PushStore, Subscription

_THREADS = 8
_TIMEOUT_SECONDS = 10
_RETRY_SECONDS = (2, 15, 120, 900, 3600)
_WEEK = 7 * 86_400
_NO_ANSWER = 0
_log = logging.getLogger("wartable")


@dataclass(frozen=True)
class Notice:
    kind: str
    title: str
    body: str
    match: str | None = None
    """A newer notice of the same match replaces an older one that has not been read."""
    is_current: Callable[[], bool] = lambda: True
    """Asked before each try, so that nobody is called to a move that they have made since."""
    seconds_left: float | None = None
    """For an urgent notice, how long it is worth keeping for a device that is off."""


class Outbox:
    def __init__(self, store: PushStore, settings: PushSettings) -> None:
        self.store = store
        self._settings = settings
        self._queues: dict[str, dict[tuple[str, str | None], Notice]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._threads = ThreadPoolExecutor(_THREADS, "push")

    async def keys(self) -> KeyPair:
        """The table's signing keys, which are made when they are first wanted."""
        if keys := self.store.keys():
            return keys
        made = await asyncio.get_running_loop().run_in_executor(self._threads, _new_key_pair)
        return self.store.keys() or self.store.add_keys(made)

    async def check(self, subscription: Subscription) -> None:
        """Refuse a subscription that the table may not or cannot send to."""
        self._settings.split(subscription.endpoint)
        await asyncio.get_running_loop().run_in_executor(self._threads, _check_keys, subscription)

    def send(self, device: str, notice: Notice) -> None:
        """Queue a notice, and return at once."""
        if device not in self._queues:
            task = asyncio.create_task(self._drain(device))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._queues.setdefault(device, {})[notice.kind, notice.match] = notice

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def _drain(self, device: str) -> None:
        queue, failures = self._queues[device], 0
        try:
            while queue and (subscription := self.store.subscription(device)):
                notice = queue.pop(next(iter(queue)))
                if not notice.is_current():
                    continue
                wait = await self._try(subscription, notice)
                if wait is None:
                    failures = 0
                    continue
                if failures < len(_RETRY_SECONDS):
                    queue.setdefault((notice.kind, notice.match), notice)
                    wait = wait or _RETRY_SECONDS[failures]
                failures += 1
                await asyncio.sleep(wait)
        except WartableError as error:
            _log.warning("A notice was not sent: %s", error)
        finally:
            del self._queues[device]

    async def _try(self, subscription: Subscription, notice: Notice) -> float | None:
        """Send once. If another try may succeed, gives the seconds that the service asks for."""
        status, retry_after = await asyncio.get_running_loop().run_in_executor(
            self._threads, _post, self._settings, await self.keys(), subscription, notice
        )
        if status in (_NO_ANSWER, 408, 429) or status >= 500:
            return seconds_to_wait(retry_after)
        if status in (404, 410):
            self.store.unsubscribe(subscription.endpoint)
        return None


def seconds_to_wait(retry_after: str) -> float:
    """Read a `Retry-After`, which is a number of seconds or a date. Nonsense gives 0."""
    try:
        date = parsedate_tz(retry_after)
        seconds = mktime_tz(date) - time.time() if date else int(retry_after)
    except (ValueError, OverflowError):
        return 0
    return min(max(seconds, 0), _WEEK)


def _new_key_pair() -> KeyPair:
    from wartable.table.push import encryption

    return encryption.new_key_pair()


def _check_keys(subscription: Subscription) -> None:
    from wartable.table.push import encryption

    encryption.check_keys(subscription)


def _post(
    settings: PushSettings, keys: KeyPair, subscription: Subscription, notice: Notice
) -> tuple[int, str]:
    """The status and `Retry-After` of one request. `http.client` never follows a redirect."""
    from wartable.table.push import encryption

    origin, path = settings.split(subscription.endpoint)
    said = {"kind": notice.kind, "title": notice.title, "body": notice.body, "match": notice.match}
    body = encryption.encrypt(encode(said), subscription, keys)
    headers = {
        "Authorization": encryption.authorization(origin, settings.contact, keys),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(round(notice.seconds_left or _WEEK)),
        "Urgency": "high" if notice.seconds_left else "normal",
        # The service can read this header, and whoever knows a match's id can watch it.
        "Topic": digest(f"{subscription.auth} {notice.match}")[:32],
    }
    scheme, _, host = origin.partition("://")
    connect = http.client.HTTPSConnection if scheme == "https" else http.client.HTTPConnection
    try:
        with closing(connect(host, timeout=_TIMEOUT_SECONDS)) as connection:
            connection.request("POST", path, body, headers)
            with connection.getresponse() as response:
                status, retry_after = response.status, response.getheader("Retry-After", "")
    except (OSError, http.client.HTTPException) as error:
        _log.warning("The push service at %s cannot be reached: %s", origin, error)
        return _NO_ANSWER, ""
    if status >= 300 and status not in (404, 410):
        _log.warning("The push service at %s answered %d.", origin, status)
    return status, retry_after
