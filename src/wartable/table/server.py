"""Starting a table: its port, its store, what it prints, and the browser that it opens."""

import errno
import gc
import logging
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from wartable.engine import WartableError
from wartable.engine.errors import quote
from wartable.table.api.app import create_app
from wartable.table.api.http_protocol import HttpProtocol
from wartable.table.api.origins import Site
from wartable.table.api.passphrase import Passphrase
from wartable.table.limits import Limits
from wartable.table.matches.tokens import new_token
from wartable.table.push.settings import PushSettings
from wartable.table.storage.database import Store
from wartable.table.workers.pool import Workers
from wartable.table.workers.processes import ProcessWorker

DEFAULT_PORT = 8420
HOST_TOKEN_VARIABLE = "WARTABLE_HOST_TOKEN"
_LOOPBACK = "127.0.0.1,::1,::ffff:127.0.0.1"
_PORTS_TRIED = 20
_SHORTEST_HOST_TOKEN = 20


def serve(
    folder: Path,
    host: str,
    port: int | None,
    public_url: str | None,
    limits: Limits,
    push: PushSettings,
    browser: bool,
    passphrase: Passphrase | None = None,
    expire_after: int | None = None,
) -> None:
    """Run a table until it is interrupted. With no port, take the first free one of ours."""
    host_token = _host_token()
    with closing(Store(folder)) as store, _listen(host, port) as listener:
        site = Site(host, listener.getsockname()[1], public_url)
        workers = Workers(limits, ProcessWorker)
        config = uvicorn.Config(
            create_app(site, limits, store, workers, host_token, push, passphrase, expire_after),
            http=HttpProtocol,
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=os.environ.get("FORWARDED_ALLOW_IPS", _LOOPBACK),
            ws_max_size=4_096,
            ws_per_message_deflate=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=1,
        )
        logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s")
        allow_open_files(2 * limits.sockets + 1_000)

        def on_start() -> None:
            _spare_the_collector()
            link = f"{site.local_url}/#host={host_token}"
            print(_welcome(site, folder, link, port is None), flush=True)
            if browser:
                threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

        with suppress(KeyboardInterrupt):
            _Server(config, on_start).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_start: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_start = on_start

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._on_start()


def _spare_the_collector() -> None:
    """With a thousand sockets a large collection holds up every move: keep them small, or rare."""
    gc.freeze()
    gc.set_threshold(500, 2, 300)


def _host_token() -> str:
    token = os.environ.get(HOST_TOKEN_VARIABLE, "").strip() or new_token()
    if len(token) < _SHORTEST_HOST_TOKEN:
        raise WartableError(
            f"{HOST_TOKEN_VARIABLE} needs {_SHORTEST_HOST_TOKEN} characters or more"
        )
    return token


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    for tried in ports:
        try:
            listener = socket.create_server(
                (host, tried), family=family, backlog=2_048, dualstack_ipv6=both
            )
        except (OSError, TypeError, ValueError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                cause = getattr(error, "strerror", None) or error
                raise WartableError(f"cannot listen on {quote(host)}: {cause}") from None
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise WartableError(f"port {ports[0]} is in use: choose another with --port")


def allow_open_files(wanted: int) -> None:
    """Some systems start a process with room for only 256 sockets."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                allowed = wanted if hard < 0 else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def _welcome(site: Site, folder: Path, host_link: str, chose_port: bool) -> str:
    lines = [f"The table is open at {site.local_url}"]
    if chose_port and site.port != DEFAULT_PORT:
        lines.append(f"(Port {DEFAULT_PORT} is in use. A browser lists your games by address.)")
    if site.address:
        lines.append(f"Friends can join at {site.address}")
    elif site.is_private:
        lines.append("Only this machine can reach it; --lan lets in your local network.")
    else:
        lines.append("This machine seems to be on no network.")
    if sys.stdout.isatty():
        lines.append(f"Your own link, which also opens the host's page and the Lab: {host_link}")
    elif not os.environ.get(HOST_TOKEN_VARIABLE):
        lines.append(f"The host's link is shown only in a terminal; see {HOST_TOKEN_VARIABLE}.")
    lines.append(f"Matches are kept in {folder}. Ctrl-C closes the table.")
    return "\n".join(lines)
