"""The table itself: what it says of itself, the page, and each game's files for the page."""

import re
from dataclasses import asdict
from importlib import metadata
from pathlib import Path, PurePosixPath

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from wartable.table.api.access import MAY_HAVE_TOKEN, is_host, table_of
from wartable.table.api.guard import answer
from wartable.table.api.routes.games import entry_named
from wartable.table.api.routes.requests import Text
from wartable.table.refusal import RefusalError

router = APIRouter(tags=["The table"])

STATIC = Path(__file__).parents[2] / "static"
VERSION = metadata.version("wartable")
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": "application/json",
    ".woff2": "font/woff2",
}
_GAME_FILE = re.compile(r"page\.js|page\.css|art\.svg|page(/\w[\w.-]{0,60}){1,4}", re.ASCII)


@router.get("/api/table", openapi_extra=MAY_HAVE_TOKEN)
async def get_table(request: Request) -> Response:
    """The table's version, limits and address, and whether the caller is its host."""
    table = table_of(request)
    facts = {"version": VERSION, "limits": asdict(table.limits), "address": table.site.address}
    return answer({**facts, "host": is_host(request)})


@router.post("/api/qr")
def make_qr_code(body: Text) -> Response:
    """A QR code as `svg`. It is posted, so that an invite in it reaches no log."""
    code = segno.make_qr(body.text, error="l")
    return answer({"svg": _svg(code)})


def _svg(code: segno.QRCode) -> str:
    svg = code.svg_inline(omitsize=True, dark="#000", light="#fff", svgclass=None, lineclass=None)
    return svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)


@router.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
async def get_page() -> Response:
    return FileResponse(STATIC / "index.html", media_type="text/html")


@router.get("/games/{game}/{name:path}", include_in_schema=False)
async def get_game_file(game: str, name: str) -> Response:
    media_type = MEDIA_TYPES.get(PurePosixPath(name).suffix)
    path = entry_named(game).file(name) if media_type and _GAME_FILE.fullmatch(name) else None
    if path is None:
        raise RefusalError("not_found", "The game has no such file.")
    return FileResponse(path, media_type=media_type)
