"""The page's files, and the page rewritten so that it loads quickly on a slow link.

`index.html` names its files as `static/...`. As it is served, they are `v/VERSION/static/...`,
where VERSION is a digest of all the files, so a browser may keep them for good. Its stylesheets
are joined into one, and the fonts and modules that it needs at once are listed, so that the
browser need not discover them one round trip after another.
"""

import posixpath
import re
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from wartable.engine import Entry, catalogue

STATIC = Path(__file__).parents[1] / "static"
JOINED_STYLES = "styles/all.css"
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
_STATIC_FILE = re.compile(r"\w[\w.-]{0,60}(/\w[\w.-]{0,60}){0,4}", re.ASCII)
_GAME_FILE = re.compile(r"page\.js|page\.css|art\.svg|page(/\w[\w.-]{0,60}){1,4}", re.ASCII)
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="static/(styles/[\w-]+\.css)" />\s*')
_FONT = re.compile(r'url\("\.\./([^"]+\.woff2)"\)')
_SCRIPT = re.compile(r'<script type="module" src="static/([^"]+)"></script>')
_IMPORT = re.compile(r'^(?:import|export)\s(?:[^;"]*\sfrom\s)?"(\.[^"]+)";', re.MULTILINE)


def static_file(name: str) -> bytes | None:
    if name == JOINED_STYLES:
        return _joined_styles().encode()
    path = STATIC / name
    return path.read_bytes() if _STATIC_FILE.fullmatch(name) and path.is_file() else None


def _joined_styles() -> str:
    sheets = _STYLESHEET.findall((STATIC / "index.html").read_text("utf-8"))
    return "\n".join((STATIC / sheet).read_text("utf-8") for sheet in sheets)


def game_file(entry: Entry, name: str) -> bytes | None:
    """One of the files that a game brings for the page, and never its code."""
    is_for_page = _GAME_FILE.fullmatch(name) and posixpath.splitext(name)[1] in MEDIA_TYPES
    path = entry.file(name) if is_for_page else None
    return path.read_bytes() if path else None


def current_version() -> str:
    """A digest of all the page's files. They are read again only if one has been touched."""
    paths = list(STATIC.rglob("*.*"))
    for entry in catalogue():
        for path in filter(None, map(entry.file, ("page.js", "page.css", "art.svg"))):
            paths += [path, *path.with_name("page").rglob("*.*")]
    stats = ((path, path.stat()) for path in sorted(set(paths)) if path.is_file())
    return _digest(tuple((path, stat.st_mtime_ns, stat.st_size) for path, stat in stats))


@lru_cache(maxsize=1)
def _digest(files: tuple[tuple[Path, int, int], ...]) -> str:
    whole = sha256()
    for path, _, size in files:
        whole.update(f"{path.name} {size} ".encode() + path.read_bytes())
    return whole.hexdigest()[:12]


def versioned_page(page: str, version: str, fetched: Sequence[str] = ()) -> str:
    """The HTML of `index.html`, with its files under `v/VERSION/`.

    `fetched` lists addresses that its scripts are going to fetch, and the browser may ask for now.
    """
    preloads = (f'<link rel="preload" href="{name}" as="fetch" crossorigin>' for name in fetched)
    page = page.replace("</head>", "\n".join([*preloads, "</head>"]))
    page = _STYLESHEET.sub(f'<link rel="stylesheet" href="static/{JOINED_STYLES}">\n', page, 1)
    page = _SCRIPT.sub(_with_preloads, _STYLESHEET.sub("", page))
    # A browser installs a page again if its manifest moves.
    return re.sub(r'"(?:\./)?(games/|static/(?!manifest))', rf'"./v/{version}/\1', page)


def _with_preloads(script: re.Match[str]) -> str:
    modules = [script[1]]
    for module in modules:
        for address in _IMPORT.findall((STATIC / module).read_text("utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(module), address))
            if imported not in modules:
                modules.append(imported)
    fonts = _FONT.findall(_joined_styles())
    return "\n".join(
        [
            script[0],
            *(f'<link rel="preload" href="static/{name}" as="font" crossorigin>' for name in fonts),
            *(f'<link rel="modulepreload" href="static/{name}">' for name in modules[1:]),
        ]
    )
