"""Where a table is served, and so which names and origins are its own."""

import ipaddress
import socket
from dataclasses import dataclass
from functools import cached_property, lru_cache
from urllib.parse import urlsplit

from wartable.engine import WartableError
from wartable.engine.errors import quote

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_PREFERRED = {192: 0, 10: 1, 172: 3}


@dataclass(frozen=True)
class Site:
    """The address that the table listens on, and the one that a proxy shows, if there is one."""

    host: str = "127.0.0.1"
    port: int = 0
    public_url: str | None = None

    @property
    def is_private(self) -> bool:
        """Whether only this machine can connect."""
        return is_loopback(self.host)

    @property
    def _listens_everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    @property
    def local_url(self) -> str:
        return _url("127.0.0.1" if self._listens_everywhere else self.host, self.port)

    @cached_property
    def address(self) -> str | None:
        """What other devices should open, if they can."""
        if self.public_url or self.is_private:
            return self.public_url
        host = _network_address() if self._listens_everywhere else self.host
        return host and _url(host, self.port)

    @cached_property
    def _names(self) -> set[str | None]:
        names = {self.host.lower(), urlsplit(self.public_url or "").hostname}
        if not self.is_private:
            machine = socket.gethostname().lower()
            names |= {machine, f"{machine.partition('.')[0]}.local"}
        return names

    def answers_to(self, host_header: str) -> bool:
        """A stranger's name that points here (DNS rebinding) is refused. A number cannot be one."""
        name = _hostname(host_header)
        if name is None:
            return False
        return (
            is_loopback(name) or name in self._names or (not self.is_private and _is_number(name))
        )

    def is_own_origin(self, origin: str, host_header: str) -> bool:
        origin, host = origin.lower(), host_header.lower()
        if self.public_url and _hostname(host) == urlsplit(self.public_url).hostname:
            return origin == self.public_url
        return origin in (f"http://{host}", f"https://{host}", self.public_url)


def read_public_url(given: str) -> str:
    """The origin in what was given for `--public-url`."""
    scheme, _, rest = given.strip().lower().partition("://")
    host = rest.removesuffix("/")
    if scheme not in _DEFAULT_PORTS or _hostname(host) is None:
        raise WartableError(
            f"--public-url takes an address with no path, such as https://games.example.org, "
            f"not {quote(given)}"
        )
    return f"{scheme}://{host.removesuffix(_DEFAULT_PORTS[scheme])}"


@lru_cache(maxsize=256)
def _hostname(host_header: str) -> str | None:
    try:
        parts = urlsplit(f"//{host_header}")
        whole = parts.netloc == host_header and "@" not in host_header and parts.port != 0
    except ValueError:
        return None
    return parts.hostname if whole else None


def _is_number(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


@lru_cache(maxsize=256)
def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_number(host) and ipaddress.ip_address(host).is_loopback)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_address() -> str | None:
    """This machine's address on its network."""
    import ifaddr  # A browser has none.

    addresses = (
        ipaddress.ip_address(found.ip)
        for adapter in ifaddr.get_adapters()
        for found in adapter.ips
        if isinstance(found.ip, str)
    )
    usable = [found for found in addresses if not found.is_loopback and not found.is_link_local]
    # Home routers hand out 192.168 and 10; container bridges take 172.
    return (
        str(min(usable, key=lambda found: _PREFERRED.get(found.packed[0], 2))) if usable else None
    )
