"""Imports what a table imports before it answers its first moves. See `forked_table.py`."""

import gc
from importlib import import_module

from wartable.engine import Variant, catalogue
from wartable.table.api.routes.games import describe_games

for _module in (
    "tools.trials.forked_table",
    "tools.trials.table_client",
    "wartable.table.server",
    "uvicorn.lifespan.on",
    "uvicorn.loops.auto",
    "uvicorn.protocols.websockets.auto",
    "uvloop",
):
    import_module(_module)
describe_games()
for _entry in catalogue():
    _ = (Variant.of(_entry).numbers, _entry.hooks.view, _entry.hooks.story)
gc.freeze()
