"""A server's ASGI application: the core, with the page, the lab and printing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from wartable.table.api import reference
from wartable.table.api.core import create_core, running
from wartable.table.api.origins import Site
from wartable.table.api.routes import games, lab, page, printing
from wartable.table.api.routes.players import devices, push, tv
from wartable.table.limits import Limits
from wartable.table.push.delivery import Outbox
from wartable.table.push.notifier import Notifier
from wartable.table.push.settings import PushSettings
from wartable.table.storage.database import Store
from wartable.table.storage.push import PushStore
from wartable.table.workers.pool import Workers


def create_app(
    site: Site,
    limits: Limits,
    store: Store,
    workers: Workers,
    host_token: str,
    push_settings: PushSettings,
) -> FastAPI:
    app = create_core(site, limits, store, workers, host_token)
    app.router.lifespan_context = _serving
    app.state.notifier = notifier = Notifier(Outbox(PushStore(store), push_settings))
    app.state.table.matches.observers.append(notifier.observe)
    for routes in (printing, page, lab, reference, devices, push, tv):
        app.include_router(routes.router)
    return app


@asynccontextmanager
async def _serving(app: FastAPI) -> AsyncIterator[None]:
    games.describe_games()
    async with running(app):
        resuming = asyncio.create_task(app.state.table.matches.resume())
        try:
            yield
        finally:
            resuming.cancel()
            app.state.notifier.outbox.close()
