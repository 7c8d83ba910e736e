"""What a server would work out when asked, as files. It runs on the Wartable being published.

The catalogue, the rule pages and the lessons are answered by the table's own routes, so the page
can show them before the engine has loaded.
"""

from collections.abc import Iterator
from importlib.resources import files as package_files
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import typst

from tools.dev.environments import LOCK, keep_fresh, say
from tools.site.toolchain import TOOLCHAIN
from wartable.engine import Entry, Variant
from wartable.printing.making import make_kit
from wartable.printing.order import Order, find_paper
from wartable.printing.output.archive import zipped
from wartable.table.api import page_files
from wartable.table.browser.table import BrowserTable
from wartable.table.workers.pool import InlineWorker

_PAPERS = ("a4", "letter")
_ICON = """#set page(width: 100pt, height: 100pt, margin: 18pt, fill: rgb("#f4f1ea"))
#image(bytes(sys.inputs.svg), width: 100%)"""


def page_files_of(entries: list[Entry]) -> dict[str, bytes]:
    """The page's own files and each game's, by their addresses."""
    static = page_files.STATIC
    names = [*_names_in(static), page_files.JOINED_STYLES]
    files = {f"static/{name}": page_files.static_file(name) for name in names}
    for entry in entries:
        package = entry.file("__init__.py")
        for name in _names_in(package.parent) if package else ():
            files[f"games/{entry.name}/{name}"] = page_files.game_file(entry, name)
    return {name: content for name, content in files.items() if content is not None}


def _names_in(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*.*"))]


async def answers(entries: list[Entry]) -> dict[str, bytes]:
    """The body of each answer that never changes, by the path that the page asks for."""
    with TemporaryDirectory() as folder:
        table = BrowserTable(Path(folder), InlineWorker)
        await table.open()
        replies = {path: await table.request("GET", path, {}, b"") for path in _paths(entries)}
        await table.close()
    return {path: reply.body for path, reply in replies.items() if reply.status == 200}


def _paths(entries: list[Entry]) -> Iterator[str]:
    yield "/api/games"
    for entry in entries:
        game = f"/api/games/{entry.name}"
        yield from (f"{game}/tutorial", f"{game}/puzzles")
        for query in ("", *(f"?{urlencode({'preset': name})}" for name in entry.presets)):
            yield from (f"{game}/variant{query}", f"{game}/rules{query}")


def paper_kits(entry: Entry) -> dict[str, bytes]:
    """The standard kit as a zip of PDFs, for each size of paper. It is kept from build to build."""
    if not entry.offers("kit") or entry.hooks.kit.on_paper is None:
        return {}
    cache = TOOLCHAIN / "kits" / entry.name
    cache.mkdir(parents=True, exist_ok=True)

    def make() -> None:
        say(f"Making the paper kits of {entry.title}...")
        for paper in _PAPERS:
            kit = make_kit(Order(Variant.of(entry), find_paper(paper), only="paper"))
            (cache / paper).write_bytes(zipped(kit.files))

    keep_fresh(cache, _sources_of_kit(entry), make)
    return {paper: (cache / paper).read_bytes() for paper in _PAPERS}


def _sources_of_kit(entry: Entry) -> list[Path]:
    packages = (entry.package, "wartable.printing", "wartable.engine")
    paths = (path for name in packages for path in Path(str(package_files(name))).rglob("*.*"))
    unused = (".js", ".css", ".pyc")
    return [LOCK, *sorted(path for path in paths if path.is_file() and path.suffix not in unused)]


def icon(pixels: int) -> bytes:
    """The icon for a home screen, with the margin that a round mask needs."""
    svg = (page_files.STATIC / "icon.svg").read_text("utf-8")
    return typst.compile(_ICON.encode(), format="png", ppi=0.72 * pixels, sys_inputs={"svg": svg})
