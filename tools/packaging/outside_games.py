"""Games from outside that `WARTABLE_WITH=DIR` builds in with the engine. Standard library only."""

import os
import re
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

VARIABLE = "WARTABLE_WITH"
GROUP = "wartable.games"


@dataclass(frozen=True)
class OutsideProject:
    """A folder whose pyproject.toml declares games."""

    folder: Path
    entry_points: dict[str, str]
    packages: list[Path]
    """The top-level packages, or lone modules, that the entry points name."""
    requirements: list[str]

    def files(self) -> Iterator[tuple[Path, Path]]:
        """Each file of the packages, with its place in an installation."""
        for package in self.packages:
            for path in sorted(package.rglob("*")) if package.is_dir() else [package]:
                place = path.relative_to(package.parent)
                if path.is_file() and not any(map(_is_litter, place.parts)):
                    yield path, place


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name.endswith(("__pycache__", ".pyc", ".so", ".pyd"))


def outside_projects() -> list[OutsideProject]:
    """The projects that the variable names, separated as in PATH."""
    names = [name for name in os.environ.get(VARIABLE, "").split(os.pathsep) if name.strip()]
    projects = [read_project(folder) for folder in dict.fromkeys(map(_folder, names))]
    taken = set(_read_settings(Path(__file__).parents[2])["entry-points"][GROUP])
    for project in projects:
        if twice := taken & set(project.entry_points):
            sys.exit(f"{project.folder} has a game called {min(twice)}, and that name is taken.")
        taken |= set(project.entry_points)
    return projects


def _folder(name: str) -> Path:
    """An installer builds in the checkout, but the user typed the name in the shell's folder."""
    given = Path(name).expanduser()
    typed = Path(os.environ.get("PWD", ""), given)
    return (typed if typed.exists() else given).resolve()


def read_project(folder: Path) -> OutsideProject:
    settings = _read_settings(folder)
    entry_points = settings.get("entry-points", {}).get(GROUP)
    if not entry_points:
        sys.exit(
            f"{folder / 'pyproject.toml'} declares no game. "
            f'It needs a table [project.entry-points."{GROUP}"].'
        )
    names = {target.partition(":")[0].partition(".")[0].strip() for target in entry_points.values()}
    requirements = [
        requirement
        for requirement in settings.get("dependencies", [])
        if not re.match(r"wartable(?![\w.-])", requirement, re.IGNORECASE)
    ]
    packages = [_find_package(folder, name) for name in sorted(names)]
    return OutsideProject(folder, entry_points, packages, requirements)


def _read_settings(folder: Path) -> dict[str, Any]:
    path = folder / "pyproject.toml"
    try:
        return dict(tomllib.loads(path.read_text("utf-8-sig")).get("project", {}))
    except OSError as error:
        sys.exit(f"Cannot read {path}: {error.strerror}. Name the folder of a game's project.")
    except ValueError as error:
        sys.exit(f"Cannot read {path}: {error}.")


def _find_package(folder: Path, name: str) -> Path:
    for parent in (folder, folder / "src"):
        if (parent / name / "__init__.py").is_file():
            return parent / name
        if (parent / f"{name}.py").is_file():
            return parent / f"{name}.py"
    sys.exit(f"The package {name} is neither in {folder} nor in its src folder.")
