"""The page, and each game's files for the page."""

import re
from pathlib import Path, PurePosixPath

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from wartable.table.api.routes.games import entry_named
from wartable.table.refusal import RefusalError

router = APIRouter()

STATIC = Path(__file__).parents[2] / "static"
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": "application/json",
    ".woff2": "font/woff2",
}
_GAME_FILE = re.compile(r"page\.js|page\.css|art\.svg|page(/\w[\w.-]{0,60}){1,4}", re.ASCII)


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
