"""Images that a game's drawings and Markdown name. Typst reads no files, so they are put inside.

An image is named by a path within the game's package or its `kit` folder, by an absolute path, or
by a `data:` address. It may be SVG, or any format that Pillow reads.
"""

import re
from base64 import b64decode, b64encode
from functools import lru_cache
from html import unescape
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes, urlsplit
from urllib.request import url2pathname

from PIL import Image, ImageOps, UnidentifiedImageError

from wartable.engine import Entry, WartableError
from wartable.engine.display.pictures import SVG, tag
from wartable.engine.errors import quote
from wartable.printing.paper.ink import save_ink

_LINK = re.compile(r"""(<image\b[^>]*?\s)(?:\w+:)?href\s*=\s*(["'])(.*?)\2""", re.DOTALL)


def with_images(svg: str, entry: Entry, grey: bool = False) -> str:
    """The picture, with the content of each of its `image` elements in place of the address."""

    def inline(link: re.Match[str]) -> str:
        return f'{link[1]}href="{_data_address(_read(unescape(link[3]), entry), grey)}"'

    return _LINK.sub(inline, svg)


def as_figure(address: str, entry: Entry) -> str:
    """An image as an SVG picture of its own."""
    content = _read(address, entry)
    if _is_vector(content):
        return content.decode("utf-8-sig", "replace")
    width, height = _opened(content).size
    image = tag("image", href=address, width=width, height=height)
    return tag("svg", image, xmlns=SVG, viewBox=f"0 0 {width} {height}")


def _read(address: str, entry: Entry) -> bytes:
    """The content of an image that can be shown. Raises WartableError, with the cause."""
    try:
        content = _fetch(address, entry)
        if not _is_vector(content):
            Image.open(BytesIO(content)).load()
        return content
    except UnidentifiedImageError:
        cause = "it is not PNG, JPEG, GIF, WebP or SVG"
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or str(error)
    raise WartableError(f"the kit of {entry.name} cannot show the image {quote(address)}: {cause}")


def _fetch(address: str, entry: Entry) -> bytes:
    if address.startswith("data:"):
        kind, _, data = address.partition(",")
        return b64decode(unquote(data)) if kind.endswith(";base64") else unquote_to_bytes(data)
    if address.startswith("file:"):
        return Path(url2pathname(urlsplit(address).path)).read_bytes()
    if "://" in address:
        raise ValueError("nothing is fetched from the web, so put the file in the game's package")
    for name in (address, unquote(address)):
        if path := entry.file(name) or entry.file(f"kit/{name}"):
            return path.read_bytes()
    raise ValueError("there is no such file in the game's package")


def _is_vector(content: bytes) -> bool:
    return content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def _opened(content: bytes) -> Image.Image:
    """Upright, as a camera meant it."""
    return ImageOps.exif_transpose(Image.open(BytesIO(content)))


@lru_cache(maxsize=32)
def _data_address(content: bytes, grey: bool) -> str:
    if _is_vector(content):
        kind = "image/svg+xml"
        content = save_ink(content.decode("utf-8-sig"), 1).encode() if grey else content
    else:
        stored = Image.open(BytesIO(content))
        kind = f"image/{str(stored.format).lower()}"
        is_plain = stored.format in ("PNG", "JPEG") and stored.mode in ("RGB", "RGBA")
        if grey or not is_plain or stored.getexif():
            image, buffer = _opened(content).convert("RGBA"), BytesIO()
            (image.convert("LA") if grey else image).save(buffer, "PNG", compress_level=1)
            kind, content = "image/png", buffer.getvalue()
    return f"data:{kind};base64,{b64encode(content).decode()}"
