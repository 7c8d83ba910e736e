"""How the table says no: a stable code, its HTTP status, and a sentence that is fit to show."""

from typing import Any

from wartable.engine import OptionError, WartableError

_STATUSES = {
    401: ("no_token", "bad_token", "passphrase"),
    403: ("bad_invite", "bad_origin", "secret", "forbidden"),
    404: ("not_found",),
    408: ("too_slow",),
    409: ("stale", "already_played", "not_your_move", "not_now"),
    413: ("too_large",),
    429: ("too_many",),
    503: ("unavailable", "busy"),
    507: ("storage",),
}
_STATUS_OF = {code: status for status, codes in _STATUSES.items() for code in codes}


class RefusalError(WartableError):
    """A request that the table will not or cannot carry out. Nothing has changed."""

    def __init__(self, code: str, detail: str, retry_after: int = 1) -> None:
        super().__init__(detail)
        self.code = code
        self.retry_after = retry_after

    def __reduce__(self) -> tuple[Any, ...]:
        return RefusalError, (self.code, str(self), self.retry_after)


def status_of(error: WartableError) -> int:
    return _STATUS_OF.get(error.code, 400)


def describe(error: WartableError) -> dict[str, Any]:
    """The body of a refusal."""
    key = {"key": error.key} if isinstance(error, OptionError) and error.key.isprintable() else {}
    return {"detail": str(error), "code": error.code, **key}
