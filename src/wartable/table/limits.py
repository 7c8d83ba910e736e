"""What one table will take on. `docs/hosting.md` lists these, and `--limit` changes them."""

import math
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from wartable.engine import Number, Options, WartableError
from wartable.engine.errors import quote
from wartable.table.cache import Recent
from wartable.table.refusal import RefusalError

_MOST_ADDRESSES = 10_000


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 64_000
    record_bytes: int = 4_000_000
    body_seconds: int = 30
    name_characters: int = 40
    requests_a_second: int = 100
    matches_an_hour: int = 300
    sockets_an_address: int = 100
    sockets: int = 4_000
    sockets_a_seat: int = 16
    spectators: int = 200
    matches: int = 200_000
    practice_matches: int = 2_000
    bot_matches: int = 1_000
    waiting_jobs: int = 64
    job_seconds: int = 180
    absent_seconds: int = 60
    slow_absent_seconds: int = 604_800
    new_link_seconds: int = 120
    devices: int = 100_000
    devices_a_player: int = 20
    codes_a_minute: int = 30
    link_seconds: int = 300
    notice_seconds: int = 10

    @classmethod
    def changed(cls, settings: Iterable[str]) -> "Limits":
        """The defaults with settings such as "sockets=100" laid over them."""
        given = {}
        for setting in settings:
            name, equals, value = setting.partition("=")
            if not equals:
                raise WartableError(f"write a limit as NAME=VALUE, not {quote(setting)}")
            given[name] = value
        declared = tuple(Number(name, value, 1, 10**9, "") for name, value in asdict(cls()).items())
        options = Options(declared, given)
        return cls(**{name: options.number(name) for name in options})


class Allowance:
    """A token bucket for each address: `burst` at once, refilled at `rate` a second."""

    def __init__(self, rate: float, burst: float, limit: str) -> None:
        self._rate = rate
        self._burst = burst
        self._limit = limit
        self._buckets = Recent[str, tuple[float, float]](_MOST_ADDRESSES)

    def spend(self, address: str | None, cost: float = 1) -> None:
        """Count a use, or refuse. An address of None is the table's own machine, which is free."""
        if address is None:
            return
        now = time.monotonic()
        left, then = self._buckets.get(address) or (self._burst, now)
        left = min(self._burst, left + (now - then) * self._rate)
        self._buckets.put(address, (left - cost if left >= cost else left, now))
        if left < cost:
            wait = math.ceil((cost - left) / self._rate)
            detail = f"One address may make {self._limit}. Try again in {wait} s."
            raise RefusalError("too_many", detail, wait)
