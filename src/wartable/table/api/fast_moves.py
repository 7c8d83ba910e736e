"""A short cut for moves, which are nearly all of a busy table's requests."""

import re

from pydantic import ValidationError
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from wartable.engine import WartableError
from wartable.table.api.guard import fault, refuse
from wartable.table.api.routes.playing import make_move
from wartable.table.api.routes.requests import Move

_MOVES = re.compile("/api/matches/([^/]+)/moves")


class FastMoves:
    """ASGI middleware between the guard, which has read the body, and FastAPI.

    It hands a well-formed move straight to its route, and so saves FastAPI's middleware and
    routing. All else goes the usual way.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope.get("method") == "POST" and (found := _MOVES.fullmatch(scope["path"])):
            move = _read_move(scope["body"])
            try:
                app = await make_move(Request(scope), found[1], move) if move else app
            except WartableError as error:
                app = refuse(error)
            except Exception:
                await fault()(scope, receive, send)
                raise
        await app(scope, receive, send)


def _read_move(body: bytes) -> Move | None:
    try:
        return Move.model_validate_json(body)
    except ValidationError:
        return None
