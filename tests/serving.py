"""A real table for tests, and its players.

    with Table(tmp_path) as table:
        red, yellow = table.match("connect_four", ["human", "human"])
        red.play("drop 4")
        table.restart()  # kill -9, then the same port and data

A browser opens `table.url`; the host's link is `f"{table.url}/#host={table.host_token}"`.
"""

import json
import os
import time
from contextlib import contextmanager, suppress
from functools import cached_property

import httpx
import psutil
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tools.trials.table_process import TableProcess

PATIENCE = 120


def until(find):
    """The first true thing that `find` gives."""
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def body_of(response):
    assert response.status_code == 200, response.text
    return response.json()


def code_of(response):
    """A refusal's status and code."""
    assert response.json()["detail"]
    return response.status_code, response.json()["code"]


class Table(TableProcess):
    @classmethod
    def importing(cls, modules, folder):
        """A table that can also import what lies in the folder `modules`."""
        paths = [str(modules), *filter(None, [os.environ.get("PYTHONPATH")])]
        return cls(folder, env={"PYTHONPATH": os.pathsep.join(paths)})

    @cached_property
    def http(self):
        return httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False, verify=False)

    @contextmanager
    def workers_held(self):
        """Meanwhile, the workers that there are now never finish a job."""
        workers = self.workers()
        for worker in workers:
            worker.suspend()
        try:
            yield workers
        finally:
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.resume()

    def create(self, game, seats, **terms):
        return body_of(self.http.post("/api/matches", json={"game": game, "seats": seats, **terms}))

    def match(self, game, seats, **terms):
        """Make a match and claim its invites. Gives a viewer for each person."""
        made = self.create(game, seats, **terms)
        return [self.claim(made["id"], invite) for invite in made["invites"] if invite]

    def claim(self, match, invite, **more):
        claimed = body_of(Viewer(self, match).post("/seats", invite=invite, **more))
        return Viewer(self, match, claimed["token"], claimed["seat"])


class Viewer:
    """A seat of one match or, with no token, a spectator."""

    def __init__(self, table, match, token=None, seat=None):
        self.table, self.match, self.token, self.seat = table, match, token, seat
        self.path = f"/api/matches/{match}"
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    @property
    def spectator(self):
        return Viewer(self.table, self.match)

    def get(self, route="", **query):
        return self.table.http.get(self.path + route, params=query, headers=self.headers)

    def post(self, route, **body):
        return self.table.http.post(self.path + route, json=body, headers=self.headers)

    def state(self):
        return body_of(self.get())

    def wait(self, ready=lambda state: state["legal"] or state["over"]):
        """The state, once it is ready: by default, once it is this seat's move or the end."""
        return until(lambda: ready(state := self.state()) and state)

    def send(self, move):
        return self.post("/moves", version=self.state()["version"], move=move)

    def play(self, *moves):
        return [body_of(self.send(move)) for move in moves][-1]

    def undo(self):
        return self.post("/undo", version=self.state()["version"])

    @contextmanager
    def socket(self, greeting=None, **keywords):
        address = f"ws://127.0.0.1:{self.table.port}{self.path}/socket"
        with connect(address, proxy=None, max_size=None, **keywords) as socket:
            with suppress(ConnectionClosed):  # A refusal may have come first; it can still be read.
                socket.send(json.dumps({"token": self.token, **(greeting or {})}))
            yield socket


def next_message(socket, wanted=lambda message: True):
    while not wanted(message := json.loads(socket.recv(PATIENCE))):
        pass
    return message
