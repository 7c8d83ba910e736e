"""A new user's first minutes with a clean install that has no extras, for `install_trial`."""

import json
import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

from tools.dev.environments import program

_PATIENCE = 300


def _clean(variables: dict[str, str]) -> dict[str, str]:
    ours = ("PYTHONPATH", "VIRTUAL_ENV", "WARTABLE_PURE")
    return {name: value for name, value in os.environ.items() if name not in ours} | variables


def run(folder: Path, *command: str | Path, status: int = 0, variables: dict[str, str]) -> str:
    """What a command prints or, if it is meant to fail, its complaint."""
    done = subprocess.run(
        command, cwd=folder, env=_clean(variables), capture_output=True, encoding="utf-8"
    )
    assert done.returncode == status, f"{' '.join(map(str, command))}:\n{done.stdout}{done.stderr}"
    return done.stderr if status else done.stdout


class NewUser:
    """Someone who has installed Wartable into `home / "venv"`."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.variables = {f"XDG_{kind}_HOME": str(home / kind) for kind in ("CACHE", "DATA")}

    def run(self, name: str, *arguments: str, status: int = 0) -> str:
        command = program(self.home / "venv", name)
        return run(self.home, command, *arguments, status=status, variables=self.variables)

    @contextmanager
    def _table(self) -> Iterator[httpx.Client]:
        command = [str(program(self.home / "venv", "wartable")), "serve", "--no-browser"]
        log = self.home / "table.log"
        with log.open("wb") as file:
            server = subprocess.Popen(
                [*command, "--port", "0", "--data", "table"],
                cwd=self.home,
                env=_clean(self.variables),
                stdout=file,
                stderr=file,
            )
        try:
            patience = _waiting()
            while not (opened := re.search(rb"open at \S+:(\d+)\s", log.read_bytes())):
                assert server.poll() is None, log.read_text(encoding="utf-8")
                next(patience)
            url = f"http://127.0.0.1:{int(opened[1])}"
            with httpx.Client(base_url=url, timeout=_PATIENCE, trust_env=False) as table:
                yield table
        finally:
            server.terminate()
            server.wait()

    def play(self) -> None:
        """Load the page and what it names, then play a short game against a bot to its end."""
        with self._table() as table:
            parts = re.findall(r'(?:src|href)="([^"]+)"', table.get("/").text)
            assert parts and all(table.get(part).is_success for part in parts), "the page is broken"
            options = {"players": 2, "hull": 2, "quiet_turns": 6}
            terms = {"game": "airships", "seats": ["human", "easy"], "options": options}
            made = table.post("/api/matches", json=terms).raise_for_status().json()
            match = f"/api/matches/{made['id']}"
            seat = table.post(f"{match}/seats", json={"invite": made["invites"][0]}).json()
            table.headers["Authorization"] = f"Bearer {seat['token']}"
            for _ in _waiting():
                if (state := table.get(match).json())["over"]:
                    break
                if state["legal"]:
                    table.post(f"{match}/moves", json={"version": state["version"], "move": "pass"})
            assert "pass" in table.get(f"{match}/record").text, "the game has no record"

    def miss_the_extras(self) -> None:
        with self._table() as table:
            address = str(table.base_url)
            on_a_cluster = self.run("wartable", "simulate", "icbm", "--cluster", address, status=2)
        assert "[cluster]" in on_a_cluster, on_a_cluster
        learning = self.run("python", "-c", "import wartable.rl", status=1)
        assert "[rl]" in learning, learning

    def simulate(self) -> dict[str, Any]:
        batch = "airships --set players=2 --bots easy,random --games 8 --seed 1 --jobs 2 --json"
        totals = json.loads(self.run("wartable", "simulate", *batch.split()))
        return {key: totals[key] for key in ("games", "wins_by_seat", "wins_by_bot", "endings")}

    def print(self) -> None:
        self.run("wartable", "print", "icbm", "--out", "kit")
        kit = {path.suffix: path.read_bytes() for path in (self.home / "kit").rglob("*.*")}
        assert kit[".pdf"].startswith(b"%PDF") and kit[".3mf"].startswith(b"PK") and kit[".stl"]


def _waiting() -> Iterator[None]:
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        yield
        time.sleep(0.05)
    raise TimeoutError(f"the table kept us waiting for {_PATIENCE} seconds")
