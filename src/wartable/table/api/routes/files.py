"""Answers that are files. A route names their class as its `response_class`, for OpenAPI."""

import gzip
import re
from functools import lru_cache
from hashlib import sha256

from fastapi import Request, Response

_LARGE_BYTES = 50_000
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", re.IGNORECASE)


def compressed(request: Request, content: bytes, media_type: str) -> Response:
    """An answer that is the same for everyone: gzipped, or 304 if the client has it already."""
    tag, packed = (_pack_small if len(content) < _LARGE_BYTES else _pack_large)(content)
    headers = {"etag": f"W/{tag}", "vary": "accept-encoding"}
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if packed and _TAKES_GZIP.search(request.headers.get("accept-encoding", "")):
        content, headers["content-encoding"] = packed, "gzip"
    return Response(content, headers=headers, media_type=media_type)


def _pack(content: bytes) -> tuple[str, bytes | None]:
    packed = gzip.compress(content, 6, mtime=0)
    is_worth_it = len(packed) < 0.9 * len(content)
    return f'"{sha256(content).hexdigest()[:16]}"', packed if is_worth_it else None


_pack_small = lru_cache(maxsize=512)(_pack)
_pack_large = lru_cache(maxsize=16)(_pack)
"""A rule page is large, and there is one for every variant that anyone asks for."""


TAKES_TOML = {"requestBody": {"required": True, "content": {"application/toml": {}}}}
"""For OpenAPI, on a route whose request is a file."""


class File(Response):
    def __init__(self, content: str | bytes, status_code: int = 200, name: str = "") -> None:
        """With a `name`, which is never a user's text, a browser saves it."""
        saved_as = {"content-disposition": f'attachment; filename="{name}"'} if name else None
        super().__init__(content, status_code, saved_as)


class Svg(File):
    media_type = "image/svg+xml"


class Toml(File):
    media_type = "application/toml; charset=utf-8"


class Zip(File):
    media_type = "application/zip"


class Pdf(File):
    media_type = "application/pdf"
