"""A kit written to a folder: all of it or none, and never over a file of the user's.

The manifest lists the digest of every file of a kit. A file is ours to replace or remove only
while it still has that digest.
"""

import json
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any

from wartable.engine import WartableError
from wartable.engine.words import listed

FORMAT = 1


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _seal(fields: Mapping[str, Any]) -> str:
    """Shows whether the manifest itself was edited, however it was saved."""
    return _digest(json.dumps(fields, sort_keys=True).encode())


def manifest(facts: Mapping[str, Any], files: Mapping[str, bytes]) -> bytes:
    digests = {name: _digest(content) for name, content in sorted(files.items())}
    fields = {"format": FORMAT, **facts, "files": digests}
    return json.dumps({**fields, "seal": _seal(fields)}, indent=2).encode() + b"\n"


def write_kit(files: Mapping[str, bytes], folder: Path) -> list[str]:
    """Write the files, of which the last is the manifest, in place of an older kit.

    Gives the older kit's files that were edited and so stay. Raises WartableError, having changed
    nothing, if a file of the user's is in the way or the folder cannot be written.
    """
    try:
        earlier = _earlier_kit(folder, list(files)[-1])
        present = [name for name in {**earlier, **files} if _is_there(folder / name)]
        found = {name: _digest_of(folder / name) for name in present}
        ours = [name for name in present if found[name] == earlier.get(name, "")]
        theirs = [name for name in present if name not in ours]
        same = [name for name in files if found.get(name) == _digest(files[name])]
        if in_the_way := [name for name in theirs if name in files and name not in same]:
            if len(in_the_way) > 4:
                in_the_way[3:] = [f"{len(in_the_way) - 3} more files"]
            raise WartableError(
                f"the kit would replace {listed(in_the_way)} in {folder}, and that may be work of "
                "yours. Nothing was written: rename or move what you want to keep, or choose "
                "another --out"
            )
        fresh = {name: content for name, content in files.items() if name not in same}
        _swap(folder, [name for name in ours if name not in same], fresh)
    except OSError as error:
        where = f" ({error.filename})" if error.filename not in (None, str(folder)) else ""
        cause = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        raise WartableError(f"cannot write the kit to {folder}: {cause or error}{where}") from None
    return [name for name in theirs if name not in files]


def _is_there(path: Path) -> bool:
    return path.is_symlink() or path.exists()


def _digest_of(path: Path) -> str | None:
    return _digest(path.read_bytes()) if path.is_file() and not path.is_symlink() else None


def _earlier_kit(folder: Path, name: str) -> dict[str, str | None]:
    """The digests in the folder's manifest, and its own. None if it is not as we wrote it."""
    path = folder / name
    if not path.is_file() or path.is_symlink():
        return {}
    try:
        fields = json.loads(path.read_bytes())
        if fields.pop("seal") != _seal(fields):
            return {}
        listing = dict(fields["files"])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}
    return {key: listing[key] for key in listing if _stays_inside(key)} | {name: _digest_of(path)}


def _stays_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return not (path.is_absolute() or ".." in path.parts or set(name) & set("\\:\0"))


def _swap(folder: Path, old: list[str], new: Mapping[str, bytes]) -> None:
    """Write the new files aside, then move the old out and the new in. Any failure is undone."""
    with ExitStack() as undo:
        _make_folder(folder, undo)
        aside = Path(tempfile.mkdtemp(prefix=".wartable-", dir=folder))
        undo.callback(shutil.rmtree, aside, ignore_errors=True)
        for number, content in enumerate(new.values()):
            (aside / f"new-{number}").write_bytes(content)
        moves = [(folder / name, aside / f"old-{number}") for number, name in enumerate(old)]
        moves += [(aside / f"new-{number}", folder / name) for number, name in enumerate(new)]
        for source, target in moves:
            _make_folder(target.parent, undo)
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()
    shutil.rmtree(aside, ignore_errors=True)
    for emptied in {(folder / name).parent for name in old} - {folder}:
        with suppress(OSError):
            emptied.rmdir()


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        folder.mkdir()
        undo.callback(folder.rmdir)
