"""Drives Debian's Firefox and WebKit, which Playwright cannot: it needs builds of its own.

Firefox speaks WebDriver BiDi by itself, and WebKit has a classic WebDriver server.
"""

import json
import os
import re
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Protocol, TypeVar

import httpx
import psutil
from websockets.sync.client import ClientConnection, connect

PATIENCE = 120
WINDOW = {"width": 1280, "height": 800}
# With no name look-ups, Firefox reaches the table on loopback and nothing else.
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}
T = TypeVar("T")
Actions = list[dict[str, Any]]


class Driver(Protocol):
    def open(self, address: str) -> None: ...

    def evaluate(self, expression: str) -> Any:
        """The value of a JavaScript expression, by way of JSON."""

    def point(self, actions: Actions) -> None:
        """Perform WebDriver pointer actions with the mouse."""


def wait_for(find: Callable[[], T | None], what: str) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited in vain for {what}")
        time.sleep(0.05)
    return found


@contextmanager
def _running(command: list[str], folder: Path) -> Iterator[Path]:
    """Run a program with `folder` as its home. Gives the file of its output."""
    kept = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    environment = {**kept, "HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    log = folder / "browser.log"
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, env=environment)
    try:
        yield log
    finally:
        started = psutil.Process(process.pid)
        for member in (*started.children(recursive=True), started):
            with suppress(psutil.NoSuchProcess):
                member.terminate()
        process.wait()


def _mouse(actions: Actions) -> Actions:
    return [{"type": "pointer", "id": "mouse", "actions": actions}]


class Firefox:
    def __init__(self, connection: ClientConnection) -> None:
        self._connection, self._numbers = connection, count(1)
        self._call("session.new", capabilities={})
        self._context = self._call("browsingContext.getTree")["contexts"][0]["context"]
        self._call("browsingContext.setViewport", context=self._context, viewport=WINDOW)

    def _call(self, method: str, **params: Any) -> Any:
        number = next(self._numbers)
        self._connection.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._connection.recv(PATIENCE))).get("id") != number:
            pass
        if answer["type"] == "error":
            raise RuntimeError(f"{method}: {answer['message']}")
        return answer["result"]

    def open(self, address: str) -> None:
        self._call("browsingContext.navigate", context=self._context, url=address, wait="complete")

    def evaluate(self, expression: str) -> Any:
        script = f"JSON.stringify(({expression}) ?? null)"
        target = {"context": self._context}
        found = self._call("script.evaluate", expression=script, target=target, awaitPromise=False)
        if found["type"] == "exception":
            raise RuntimeError(found["exceptionDetails"]["text"])
        return json.loads(found["result"]["value"])

    def point(self, actions: Actions) -> None:
        self._call("input.performActions", context=self._context, actions=_mouse(actions))


class WebKit:
    def __init__(self, http: httpx.Client) -> None:
        self._http, self._session = http, "/session"
        self._session += "/" + self._call("", capabilities={})["sessionId"]
        self._call("/window/rect", **WINDOW)

    def _call(self, route: str, **body: Any) -> Any:
        answer = self._http.post(self._session + route, json=body)
        if answer.is_error:
            raise RuntimeError(f"{route}: {answer.text}")
        return answer.json()["value"]

    def open(self, address: str) -> None:
        self._call("/url", url=address)

    def evaluate(self, expression: str) -> Any:
        script = f"return JSON.stringify(({expression}) ?? null)"
        return json.loads(self._call("/execute/sync", script=script, args=[]))

    def point(self, actions: Actions) -> None:
        self._call("/actions", actions=_mouse(actions))


@contextmanager
def firefox(folder: Path) -> Iterator[Driver]:
    profile = folder / "profile"
    profile.mkdir(parents=True)
    lines = (f'user_pref("{key}", {json.dumps(on)});\n' for key, on in _FIREFOX_PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines), "utf-8")
    command = ["firefox-esr", "--headless", "--profile", str(profile)]
    with _running([*command, "--remote-debugging-port", "0"], folder) as log:
        listening = wait_for(lambda: re.search(rb"ws://\S+:\d+(?=\s)", log.read_bytes()), "Firefox")
        address = f"{listening[0].decode()}/session"
        with connect(
            address, proxy=None, max_size=None, open_timeout=PATIENCE, ping_interval=None
        ) as connection:
            yield Firefox(connection)


@contextmanager
def webkit(folder: Path) -> Iterator[Driver]:
    folder.mkdir(parents=True, exist_ok=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
    with (
        _running([*command, "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"], folder),
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False
        ) as http,
    ):

        def answers() -> bool:
            with suppress(httpx.TransportError):
                return http.get("/status").is_success
            return False

        wait_for(answers, "WebKit's driver")
        yield WebKit(http)


BROWSERS = {"firefox": firefox, "webkit": webkit}
