"""The part of the ASGI application that both editions have: matches and games, behind the guard.

A browser imports this module too, so nothing here may need processes, threads or a network.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

from wartable.engine import WartableError
from wartable.engine.errors import quote
from wartable.table.api.access import Table
from wartable.table.api.fast_moves import FastMoves
from wartable.table.api.guard import Guard, answer, fault, refuse
from wartable.table.api.origins import Site
from wartable.table.api.routes import about, games, playing, sockets, starting, watching
from wartable.table.api.routes.responses import Refusal
from wartable.table.limits import Allowance, Limits
from wartable.table.matches.registry import Registry
from wartable.table.players.devices import Devices
from wartable.table.players.seats import HeldSeats
from wartable.table.storage.database import Store
from wartable.table.storage.devices import DeviceStore
from wartable.table.storage.held_seats import SeatStore
from wartable.table.workers.bot_jobs import BotJobs
from wartable.table.workers.pool import Workers
from wartable.table.workers.review import Reviews

_NO_OBJECT = "The body must be a JSON object."


class _GuardedApp(FastAPI):
    """The guard stands outside FastAPI's own middleware, so that moves and refusals skip it."""

    def __init__(self, site: Site, limits: Limits, **settings: Any) -> None:
        super().__init__(**settings)
        self._guard = Guard(FastMoves(super().__call__), site, limits)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = self
        await self._guard(scope, receive, send)


def create_table(
    site: Site, limits: Limits, store: Store, workers: Workers, host_token: str
) -> Table:
    hourly = limits.matches_an_hour
    new_matches = Allowance(hourly / 3600, hourly, f"{hourly} matches an hour")
    matches, tries = Registry(store, BotJobs(workers), limits), limits.codes_a_minute
    devices = Devices(DeviceStore(store), limits)
    return Table(
        store.path.parent,
        site,
        limits,
        store,
        matches,
        workers,
        Reviews(workers.reviews),
        host_token.encode(),
        new_matches,
        devices,
        HeldSeats(SeatStore(store), devices, matches),
        Allowance(tries / 60, tries, f"{tries} tries a minute at a code"),
    )


def create_core(site: Site, limits: Limits) -> FastAPI:
    """The application. It serves the table that is put in its `state.table`."""
    app = _GuardedApp(
        site,
        limits,
        title="Wartable",
        version=about.VERSION,
        lifespan=running,
        openapi_url=None,
        responses={"4XX": {"model": Refusal, "description": "A refusal"}},
    )
    for routes in (playing, watching, starting, sockets, games, about):
        app.include_router(routes.router)
    app.exception_handler(WartableError)(_on_refusal)
    app.exception_handler(RequestValidationError)(_on_bad_request)
    app.exception_handler(HTTPException)(_on_bad_route)
    app.exception_handler(Exception)(_on_fault)
    return app


@asynccontextmanager
async def running(app: FastAPI) -> AsyncIterator[None]:
    """Do the table's chores, and stop its matches at the end."""
    table: Table = app.state.table
    chores = [asyncio.create_task(table.matches.tend()), asyncio.create_task(_keep_house(table))]
    try:
        yield
    finally:
        for chore in chores:
            chore.cancel()
        table.matches.close()
        table.reviews.close()
        for pool in table.workers:
            pool.close()


async def _keep_house(table: Table) -> None:
    while True:
        await table.store.flush()
        for pool in table.workers:
            pool.dismiss_idle()
        await asyncio.sleep(1)


async def _on_refusal(request: Request, error: WartableError) -> Response:
    return refuse(error)


async def _on_bad_request(request: Request, error: RequestValidationError) -> Response:
    """Says what is wrong and where, and never repeats a value, which may be a token."""
    fault: dict[str, Any] = error.errors()[0]
    place = ".".join(str(part) for part in fault["loc"][1:])
    if fault["type"] == "json_invalid" or not place:
        detail = _NO_OBJECT
    elif fault["type"] == "extra_forbidden":
        detail = f"There is no key {quote(place)} in this request."
    else:
        detail = f"{quote(place)}: {fault['msg']}."
    return refuse(WartableError(detail))


async def _on_fault(request: Request, error: Exception) -> Response:
    return fault()


async def _on_bad_route(request: Request, error: HTTPException) -> Response:
    code = "not_found" if error.status_code == 404 else "bad_input"
    detail = _NO_OBJECT if error.status_code == 400 else error.detail
    response = answer({"detail": detail, "code": code}, error.status_code)
    response.headers.update(error.headers or {})
    return response
