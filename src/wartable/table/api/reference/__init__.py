"""The API as OpenAPI, and as a page made from that. The page needs no script and no other site."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.openapi.utils import get_openapi
from fastapi.responses import FileResponse, HTMLResponse

from wartable.table.json_encoding import Json

router = APIRouter(include_in_schema=False)

_FOLDER = Path(__file__).parent
_DESCRIPTION = """\
The page uses this API and nothing else, so your own program can do all that the page does.
A seat proves itself with `Authorization: Bearer TOKEN`; with no token the caller is a spectator.
A refusal is a 4xx with a `detail` and a `code`, and changes nothing.

To follow a match live, open a WebSocket at `/api/matches/{match_id}/socket` and send
`{"token": TOKEN or null}`. Each change then comes as `{"type": "state", "state", "frames"}`.
"""


@cache
def describe_api(app: FastAPI) -> Json:
    api = get_openapi(
        title=app.title, version=app.version, description=_DESCRIPTION, routes=app.routes
    )
    api["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return api


@cache
def _write_page(app: FastAPI) -> str:
    from wartable.table.api.reference.page import write_page

    return write_page(describe_api(app))


@router.get("/openapi.json")
def get_description(request: Request) -> Json:
    return describe_api(request.app)


@router.get("/docs")
def get_reference(request: Request) -> Response:
    return HTMLResponse(_write_page(request.app))


@router.get("/docs/page.css")
async def get_style() -> Response:
    return FileResponse(_FOLDER / "page.css", media_type="text/css")
