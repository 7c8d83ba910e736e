"""Where the table may send notices, and what it tells the push services about itself."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from wartable.engine import WartableError
from wartable.engine.errors import quote

_KNOWN_SERVICES = re.compile(
    r"https://("
    r"(fcm|android)\.googleapis\.com|jmt17\.google\.com"  # Chrome, and others built on Chromium
    r"|[a-z0-9-]+\.push\.services\.mozilla\.com"  # Firefox
    r"|[a-z0-9-]+\.push\.apple\.com"  # Safari
    r"|[a-z0-9-]+\.notify\.windows\.com"  # Edge
    r")"
)
# These leave no room for two parsers to disagree on the host: no user name, escape or backslash.
_ENDPOINT = re.compile(
    r"(https?://[a-z0-9.-]+(?::[0-9]{1,5})?)(/[\w.~%!$&'()*+,;=:@/?-]*)", re.ASCII
)
_ADDED_SERVICE = re.compile(
    r"(https://[a-z0-9.-]+|http://(localhost|127\.0\.0\.1))(:(?P<port>[0-9]{1,5}))?"
)
_CONTACT = re.compile(r"mailto:[^\s@]+@[^\s@]+|https://\S+")


@dataclass(frozen=True)
class PushSettings:
    services: frozenset[str] = frozenset()
    """The origins that the host has added to the browsers' own."""
    contact: str | None = None
    """A `mailto:` or `https:` address at which a push service can reach the host."""

    @classmethod
    def read(
        cls, services: Sequence[str], contact: str | None, public_url: str | None
    ) -> "PushSettings":
        """The settings for what the host typed. The contact is by default the table's address."""
        if contact is not None:
            contact = contact.strip() if ":" in contact else f"mailto:{contact.strip()}"
            if not _CONTACT.fullmatch(contact):
                raise WartableError("--push-contact takes an email address or an https:// address")
        elif public_url and _CONTACT.fullmatch(public_url.strip().lower()):
            contact = public_url.strip().lower()
        return cls(frozenset(map(_read_service, services)), contact)

    def split(self, endpoint: str) -> tuple[str, str]:
        """The origin and the path of an endpoint. It is refused unless its service is allowed."""
        found = _ENDPOINT.fullmatch(endpoint)
        origin = _without_default_port(found[1]) if found else ""
        if not found or not (_KNOWN_SERVICES.fullmatch(origin) or origin in self.services):
            raise WartableError(
                "this table sends notices only to the browsers' known push services, over HTTPS; "
                "its host can add another with --push-service"
            )
        return origin, found[2]


def _read_service(given: str) -> str:
    found = _ADDED_SERVICE.fullmatch(given.strip().lower().removesuffix("/"))
    if not found or not 0 < int(found["port"] or 1) < 2**16:
        raise WartableError(
            "--push-service takes an HTTPS address with no path, such as "
            f"https://push.example.org, not {quote(given)}"
        )
    return _without_default_port(found[0])


def _without_default_port(origin: str) -> str:
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")
