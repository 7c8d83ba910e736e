"""Turns the modules that have the line `# wartable: compiled` into extensions, with mypyc.

All are built as one unit, since mypyc cannot subclass across builds. A cache folder holds each
build under the digest of its C. A second digest, of the Python that the C comes from, leads to the
same build without running mypyc.
"""

import ast
import hashlib
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import Any, Protocol

from setuptools import Extension

MARK = "# wartable: compiled"
_BUILDS_KEPT = 6


class Compiler(Protocol):
    @property
    def name(self) -> str:
        """Builds by compilers of different names are cached apart."""

    def compile(self, extensions: list[Extension], out: Path) -> None:
        """Put each extension under `out`, where Python would look for it."""


def build(packages: list[Path], compiler: Compiler, cache: Path, scratch: Path) -> Path:
    """A folder with the extensions of these top-level packages, laid out as an installation."""
    modules = dict(_modules(packages))
    marked = [name for name, path in modules.items() if MARK in _text(path).splitlines()]
    tools = f"{compiler.name} {sys.version} {metadata.version('mypy')} {_text(Path(__file__))}"
    used = sorted(_with_imports(marked, modules))
    pointer = cache / f"{_digest(tools, (name + _text(modules[name]) for name in used))}.source"
    if pointer.is_file() and (built := cache / pointer.read_text()).is_dir():
        built.touch()
        return built

    extensions = _generate_c([modules[name] for name in marked], scratch)
    built = cache / _digest(tools, map(_text, sorted((scratch / "c").rglob("*.[ch]"))))
    if not built.is_dir():
        unfinished = cache / f"{built.name}.{os.getpid()}"
        unfinished.mkdir(parents=True)
        try:
            compiler.compile(extensions, unfinished)
            if not built.is_dir():  # Another build may have been quicker.
                unfinished.rename(built)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)
    built.touch()
    pointer.write_text(built.name)
    _prune(cache)
    return built


def _generate_c(paths: list[Path], scratch: Path) -> list[Any]:
    from mypyc.build import mypycify

    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    return mypycify(
        [*flags, f"--cache-dir={scratch / 'mypy'}", *(path.as_posix() for path in paths)],
        debug_level="0",
        group_name="wartable.compiled",
        target_dir=str(scratch / "c"),
    )


def _modules(packages: list[Path]) -> Iterator[tuple[str, Path]]:
    for package in packages:
        for path in sorted(package.rglob("*.py")) if package.is_dir() else [package]:
            parts = path.relative_to(package.parent).with_suffix("").parts
            yield ".".join(parts).removesuffix(".__init__"), path


def _with_imports(names: list[str], modules: dict[str, Path]) -> set[str]:
    """These modules and all that they import, whose types and constants end up in the C."""
    found, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) in modules and name not in found:
            found.add(name)
            waiting += _imports(name, modules[name])
    return found


def _imports(name: str, path: Path) -> Iterator[str]:
    package = name.split(".") if path.stem == "__init__" else name.split(".")[:-1]
    for node in ast.walk(ast.parse(_text(path), path)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package[: len(package) - node.level + 1] if node.level else []
            source = ".".join([*above, node.module] if node.module else above)
            yield from (source, *(f"{source}.{alias.name}" for alias in node.names))


def _text(path: Path) -> str:
    return path.read_text("utf-8-sig")


def _digest(tools: str, texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join([tools, *texts]).encode()).hexdigest()[:20]


def _prune(cache: Path) -> None:
    builds = [path for path in cache.iterdir() if path.is_dir() and not path.suffix]
    for old in sorted(builds, key=lambda path: path.stat().st_mtime)[:-_BUILDS_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    for pointer in cache.glob("*.source"):
        if not (cache / pointer.read_text()).is_dir():
            pointer.unlink(missing_ok=True)
