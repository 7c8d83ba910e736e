"""Where a table is served, and so which names and origins are its own."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from functools import cached_property, lru_cache
from urllib.parse import unquote, urlsplit

from wartable.engine import WartableError
from wartable.engine.errors import quote

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_PUBLIC_URL = re.compile(r"(https?)://([^/]+)((?:/[\w~%-][\w.~%-]*)*)/?", re.IGNORECASE)
_OWN_FOLDERS = ("/api/", "/docs/", "/healthz/", "/lab/", "/static/", "/v/")
_GAME_FILE = re.compile(r"/games/[^/]+/(page\.js$|page\.css$|art\.svg$|page/)")
"""`/games` is the likeliest sub-path, so the table's own files there are told apart."""
_PREFERRED = {192: 0, 10: 1, 172: 3}


@dataclass(frozen=True)
class Site:
    """The address that the table listens on, and the one that a proxy shows, if there is one."""

    host: str = "127.0.0.1"
    port: int = 0
    public_url: str | None = None
    """As `read_public_url` gives it."""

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
            return f"{self.public_url}/" if self.sub_path else self.public_url
        host = _network_address() if self._listens_everywhere else self.host
        return host and _url(host, self.port)

    @cached_property
    def sub_path(self) -> str:
        """The public address's path, such as "/games", or else nothing."""
        return unquote(urlsplit(self.public_url or "").path)

    def own_path(self, path: str) -> str:
        """A request's path without the sub-path, which a proxy may or may not have taken off."""
        if path.startswith(f"{self.sub_path}/") and not _GAME_FILE.match(path):
            return path.removeprefix(self.sub_path)
        return path

    @cached_property
    def _public_origin(self) -> str | None:
        return self.public_url and "/".join(self.public_url.split("/")[:3])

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
            return origin == self._public_origin
        return origin in (f"http://{host}", f"https://{host}", self._public_origin)


def read_public_url(given: str) -> str:
    """What was given for `--public-url`, as a browser would spell it, with no slash at its end."""
    parts = _PUBLIC_URL.fullmatch(given.strip())
    if parts is None or _hostname(parts[2]) is None:
        raise WartableError(
            "--public-url takes an address such as https://games.example.org or "
            f"https://example.org/games, not {quote(given)}"
        )
    scheme, host, path = parts[1].lower(), parts[2].lower(), parts[3]
    if f"{path}/".startswith(_OWN_FOLDERS):
        raise WartableError(f"the table uses the path {quote(path)} itself: choose another")
    return f"{scheme}://{host.removesuffix(_DEFAULT_PORTS[scheme])}{path}"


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
