"""One text with the licences of everything that the static edition bundles."""

from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from tools.dev.environments import ROOT
from tools.packaging.outside_games import OutsideProject
from tools.site.toolchain import LIBRARIES, PYODIDE_VERSION

# Pyodide's package has no licence files, so copies of them are kept here.
_OF_PYODIDE = Path(__file__).with_name("licences")
_NAMES = ("licen", "copying", "notice")


def licence_text(installed: Path, outside: list[OutsideProject]) -> str:
    rule = "=" * 100
    sections = _sections(installed, outside)
    return "\n".join(
        f"{rule}\n{title}\n{rule}\n\n{path.read_text('utf-8', 'replace')}"
        for title, path in sections
    )


def _sections(installed: Path, outside: list[OutsideProject]) -> Iterator[tuple[str, Path]]:
    yield "Wartable", ROOT / "LICENSE"
    for project in outside:
        for path in sorted(filter(_is_licence, project.folder.iterdir())):
            yield ", ".join(project.entry_points), path
    for path in sorted(filter(_is_licence, (installed / "wartable").rglob("*"))):
        yield path.parent.name, path
    yield f"Pyodide {PYODIDE_VERSION}", _OF_PYODIDE / "README.txt"
    for path in sorted(_OF_PYODIDE.iterdir()):
        if path.stem != "README":
            yield path.stem, path
    for folder in sorted(LIBRARIES.glob("*.dist-info")):
        library = metadata.PathDistribution(folder)
        files = [path for path in folder.rglob("*") if _is_licence(path)]
        for path in sorted(files, key=lambda path: (len(path.parts), path)) or [
            folder / "METADATA"
        ]:
            yield f"{library.name} {library.version}: {path.relative_to(folder).as_posix()}", path


def _is_licence(path: Path) -> bool:
    return path.is_file() and any(name in path.name.lower() for name in _NAMES)
