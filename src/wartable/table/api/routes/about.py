"""What the table says of itself, and QR codes for links to it."""

import asyncio
from dataclasses import asdict
from importlib import metadata

from fastapi import APIRouter, Request, Response

from wartable.table.api.access import MAY_HAVE_TOKEN, is_host, table_of
from wartable.table.api.guard import answer
from wartable.table.api.routes.requests import Text
from wartable.table.json_encoding import Json

router = APIRouter(tags=["The table"])

VERSION = metadata.version("wartable")


@router.get("/api/table", openapi_extra=MAY_HAVE_TOKEN)
async def get_table(request: Request) -> Response:
    """The table's version, limits, address and settings, and whether the caller is its host."""
    table = table_of(request)
    facts: Json = {
        "version": VERSION,
        "limits": asdict(table.limits),
        "address": table.site.address,
    }
    facts |= {"passphrase": table.passphrase is not None, "expire_after": table.expire_after}
    return answer({**facts, "host": is_host(request)})


@router.post("/api/qr")
async def make_qr_code(body: Text) -> Response:
    """A QR code as `svg`. It is posted, so that an invite in it reaches no log."""
    return answer({"svg": await asyncio.to_thread(_qr_code, body.text)})


def _qr_code(text: str) -> str:
    import segno  # Slow to load in a browser, and seldom wanted.

    code = segno.make_qr(text, error="l")
    svg = code.svg_inline(omitsize=True, dark="#000", light="#fff", svgclass=None, lineclass=None)
    return svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
