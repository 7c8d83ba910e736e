"""Checks a game's package against the declarations in `engine/hooks.py`.

A misspelt hook would silently give the default. What tells it from a helper with a similar name
is that the package itself never uses it.
"""

import ast
import inspect
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from numbers import Integral
from pathlib import Path
from typing import Any

from wartable.checking.promises import require
from wartable.engine import Entry, Game, Stream
from wartable.engine.errors import nearest
from wartable.engine.hooks import DECLARED, optional

_FILES = ("rules.md", "aid.md", "page.js", "page.css", "art.svg", "tutorial.toml", "puzzles.toml")
_NEAR = 0.8
_ABSENT: Any = object()


def hooks(game: Game, stream: Stream) -> None:
    """Each hook has an agreed name and place, and takes the agreed arguments."""
    slips = _slips(game.variant.entry)
    require(not slips, "; ".join(slips))


@cache
def _slips(entry: Entry) -> list[str]:
    slips, missing = [], []
    for module, declared in DECLARED.items():
        for name, declaration in declared.items():
            supplied = entry.hook(module, name, _ABSENT)
            if supplied is _ABSENT or (supplied is None and isinstance(declaration, optional)):
                missing.append((module, name))
            elif fault := _misfit(name, declaration, supplied):
                slips.append(f"{module}.{name} {fault}")
    for folder in map(Path, getattr(import_module(entry.package), "__path__", [])):
        slips += [*_misnamed_hooks(entry, folder, missing), *_misnamed_files(folder)]
    return slips


def _misfit(name: str, declaration: Any, supplied: object) -> str:
    """What is wrong with the shape of a hook, or ""."""
    declaration = inspect.unwrap(declaration)
    if not callable(declaration):
        for kind, words in ((Mapping, "a dict"), (str, "a string"), (Integral, "a whole number")):
            if isinstance(declaration, kind) and not isinstance(declaration, bool):
                return "" if isinstance(supplied, kind) else f"must be {words}"
        return "must be a value, not a function" if callable(supplied) else ""
    wanted = list(inspect.signature(declaration).parameters)[1:]
    agreed = f"{name}({', '.join(wanted)})"
    if not callable(supplied):
        return f"must be a function: {agreed}"
    try:
        signature = inspect.signature(supplied)
    except ValueError:  # a compiled function may not tell
        return ""
    taken = list(signature.parameters)
    fault = f"takes ({', '.join(taken)}), but is called as {agreed}"
    try:
        signature.bind(*wanted)
    except TypeError:
        return fault
    return fault if taken != wanted and sorted(taken) == sorted(wanted) else ""


def _misnamed_hooks(entry: Entry, folder: Path, missing: list[tuple[str, str]]) -> Iterator[str]:
    trees = dict(_parse_all(folder))
    used = {name for tree in trees.values() for name in _names_used(tree)}
    for path, tree in trees.items():
        parts = path.relative_to(folder).with_suffix("").parts
        if parts[1:] not in ((), ("__init__",)):
            continue
        here = parts[0]
        meant = here if here in DECLARED else nearest(here.lower(), DECLARED, 0.75)
        for name in _names_defined(tree) if meant else ():
            if name in used or name in DECLARED.get(here, ()) or name.startswith("_"):
                continue
            value = entry.hook(here, name, None) if here in DECLARED else _ABSENT
            for module, hook in missing:
                near = module == meant and nearest(name.lower(), [hook.lower()], _NEAR)
                fits = value is _ABSENT or not _misfit(hook, DECLARED[module][hook], value)
                if fits and (near or name == hook):
                    yield f"{here}.{name} is never used, and looks like {module}.{hook}"
                    break


def _misnamed_files(folder: Path) -> Iterator[str]:
    present = sorted(path.name for path in folder.iterdir() if path.is_file())
    for name in present:
        alike = [file for file in _FILES if file not in present and not name.endswith(".py")]
        meant = nearest(name.lower().removesuffix(".txt"), alike, 0.87)
        if meant and name not in _FILES and Path(meant).suffix in name.lower():
            yield f"{name} is never read, and looks like {meant}"


def _parse_all(folder: Path) -> Iterator[tuple[Path, ast.Module]]:
    for path in sorted(folder.rglob("*.py")):
        try:
            yield path, ast.parse(path.read_bytes())
        except (SyntaxError, ValueError, OSError):  # a draft that nothing imports
            continue


def _names_used(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.alias) and node.asname:
            yield node.name


def _names_defined(tree: ast.Module) -> Iterator[str]:
    """A module's functions and variables, and what it takes from the rest of its package."""
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            yield from (target.id for target in targets if isinstance(target, ast.Name))
        elif isinstance(node, ast.ImportFrom) and node.level:
            yield from (alias.asname or alias.name for alias in node.names)
