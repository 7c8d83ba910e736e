"""A server's ASGI application: the core, with the page, the host, the lab and printing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from wartable.table.api import reference
from wartable.table.api.access import Table
from wartable.table.api.core import create_core, create_table, running
from wartable.table.api.origins import Site
from wartable.table.api.passphrase import Passphrase
from wartable.table.api.routes import games, hosting, lab, page, printing
from wartable.table.api.routes.players import devices, push, tv
from wartable.table.expiry import expire_matches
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
    passphrase: Passphrase | None = None,
    expire_after: int | None = None,
) -> FastAPI:
    app = create_core(site, limits)
    app.state.table = create_table(site, limits, store, workers, host_token)
    app.state.table.passphrase, app.state.table.expire_after = passphrase, expire_after
    app.router.lifespan_context = _serving
    app.state.notifier = notifier = Notifier(Outbox(PushStore(store), push_settings))
    app.state.table.matches.observers.append(notifier.observe)
    for routes in (printing, page, hosting, lab, reference, devices, push, tv):
        app.include_router(routes.router)
    return app


@asynccontextmanager
async def _serving(app: FastAPI) -> AsyncIterator[None]:
    table: Table = app.state.table
    games.describe_games()
    async with running(app):
        chores = [asyncio.create_task(table.matches.resume())]
        if table.expire_after:
            expiring = expire_matches(table.store, table.matches, table.expire_after)
            chores.append(asyncio.create_task(expiring))
        try:
            yield
        finally:
            for chore in chores:
                chore.cancel()
            app.state.notifier.outbox.close()
