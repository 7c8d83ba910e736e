"""The page and its files. Under `/v/VERSION/` they never change, and so may be kept for good."""

import time
from functools import lru_cache, partial
from pathlib import PurePosixPath

from fastapi import APIRouter, Request, Response

from wartable.table.api import page_files
from wartable.table.api.content_policy import header_for
from wartable.table.api.routes.files import compressed
from wartable.table.api.routes.games import describe_games, entry_named
from wartable.table.refusal import RefusalError

router = APIRouter(include_in_schema=False)
_get = partial(router.api_route, methods=["GET", "HEAD"])

_FOR_GOOD = "public, max-age=31536000, immutable"
_INSTALLABLE = """<link rel="manifest" href="static/manifest.webmanifest">
<link rel="apple-touch-icon" href="static/icon-192.png">
"""
"""An iPhone takes notices only from an installed page. The static edition has its own manifest."""


@_get("/")
async def get_page(request: Request) -> Response:
    request.app.state.page_version = version = _version_at(int(time.monotonic()))
    page = _page(version)
    response = compressed(request, page.encode(), "text/html")
    response.headers["content-security-policy"] = header_for(page)
    return response


@lru_cache(maxsize=1)
def _version_at(second: int) -> str:
    """The files are looked at once a second at most, since that holds up moves."""
    return page_files.current_version()


@lru_cache(maxsize=1)
def _page(version: str) -> str:
    shown = (game for game in describe_games() if game["on_home_page"] and "art" in game["offers"])
    fetched = ["api/games", *(f"games/{game['name']}/art.svg" for game in shown)]
    page = (page_files.STATIC / "index.html").read_text("utf-8")
    page = page.replace("</head>", f"{_INSTALLABLE}</head>")
    return page_files.versioned_page(page, version, fetched)


@_get("/v/{version}/static/{name:path}")
@_get("/static/{name:path}")
async def get_static_file(request: Request, name: str) -> Response:
    return _file(request, name, page_files.static_file(name))


@_get("/v/{version}/games/{game}/{name:path}")
@_get("/games/{game}/{name:path}")
async def get_game_file(request: Request, game: str, name: str) -> Response:
    return _file(request, name, page_files.game_file(entry_named(game), name))


def _file(request: Request, name: str, content: bytes | None) -> Response:
    """A page that was opened before an upgrade gets today's file, but may not keep it."""
    if content is None:
        raise RefusalError("not_found", "The page has no such file.")
    media_type = page_files.MEDIA_TYPES.get(PurePosixPath(name).suffix, "text/plain")
    response = compressed(request, content, media_type)
    version = request.path_params.get("version")
    if version and version == getattr(request.app.state, "page_version", None):
        response.headers["cache-control"] = _FOR_GOOD
    return response
