"""Builds the static edition: a folder that plays from any web host, with no server."""

import argparse
import os
import shutil
import subprocess
import sys
import zlib
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.dev.environments import LOCK, ROOT, keep_fresh, outside_sources, run, say, sources, uv
from tools.packaging.outside_games import VARIABLE, outside_projects
from tools.site import toolchain

MOST_BYTES = 20_000_000
MOST_FILES = 500
_INSTALLED = toolchain.TOOLCHAIN / "installed"
_NEEDED = toolchain.TOOLCHAIN / "needed"
_OWN_FOLDERS = ("v", "bundles")
_OWN_FILES = ("index.html", "service-worker.js", "manifest.webmanifest", "licences.txt")


def build(out: Path, interpreted: bool = False) -> None:
    """Write the site to `out`, with the games that WARTABLE_WITH names."""
    _check_replaceable(out)
    requirements = [line for project in outside_projects() for line in project.requirements]
    builder = toolchain.set_up(requirements)
    keep_fresh(_INSTALLED, sources() + outside_sources(), lambda: _install(requirements))
    with TemporaryDirectory() as bundles, TemporaryDirectory() as site:
        kind = "interpreted" if interpreted else "compiled"
        _step(builder, "bundles", [ROOT], _INSTALLED, bundles, kind)
        _step(sys.executable, "assembly", [_INSTALLED, _NEEDED, ROOT], _INSTALLED, bundles, site)
        for folder in _OWN_FOLDERS:
            shutil.rmtree(out / folder, ignore_errors=True)
        for path in filter(Path.is_file, Path(site).rglob("*")):
            (out / path.relative_to(site)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, out / path.relative_to(site))


def _check_replaceable(out: Path) -> None:
    """An earlier site is replaced, and other files stay, but none of the user's is overwritten."""
    if out.exists() and not out.is_dir():
        sys.exit(f"{out} is a file. --out takes a folder.")
    page = out / "index.html"
    if page.is_file() and b'<meta name="wartable-edition"' in page.read_bytes():
        return
    for name in (*_OWN_FILES, *_OWN_FOLDERS):
        if (out / name).exists():
            sys.exit(f"{out / name} is in the way, and is not Wartable's. Choose another folder.")


def _install(requirements: list[str]) -> None:
    """Wartable as a wheel has it, and beside it what its outside games need on this machine."""
    install = [uv(), "pip", "install", "--quiet", "--python", sys.executable, "-c", LOCK.name]
    for folder in (_INSTALLED, _NEEDED):
        shutil.rmtree(folder, ignore_errors=True)
    fresh = ["--no-deps", "--reinstall-package", "wartable", "--build-constraints", LOCK.name]
    run(*install, *fresh, "--target", _INSTALLED, ".", WARTABLE_PURE="1")
    if requirements:
        run(*install, "--target", _NEEDED, *requirements)


def _step(python: str | Path, module: str, path: Sequence[Path], *arguments: str | Path) -> None:
    """Run a step in another Python. It says itself why it has failed."""
    command = [python, "-c", f"from tools.site.{module} import main; main()", *arguments]
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, path))}
    if status := subprocess.call(command, env=variables, cwd=ROOT, stdout=sys.stderr):
        sys.exit(status)


def measure(out: Path) -> tuple[int, int]:
    """The site's number of files, and its size once each is compressed."""
    paths = [out / name for name in _OWN_FILES]
    paths += [path for name in _OWN_FOLDERS for path in (out / name).rglob("*") if path.is_file()]
    return len(paths), sum(len(zlib.compress(path.read_bytes())) for path in paths)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run site", description=__doc__)
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="where to write it")
    parser.add_argument(
        "--with",
        dest="games",
        action="append",
        default=[],
        metavar="DIR",
        help="the project folder of a game to publish too; can be repeated",
    )
    parser.add_argument(
        "--interpreted",
        action="store_true",
        help="do not compile the rules: a quicker build, whose bots are about 50 times slower",
    )
    asked = parser.parse_args()
    named = [*asked.games, *os.environ.get(VARIABLE, "").split(os.pathsep)]
    folders = (str(Path(name).expanduser().resolve()) for name in named if name)
    os.environ[VARIABLE] = os.pathsep.join(folders)
    try:
        build(asked.out.expanduser().resolve(), asked.interpreted)
    except OSError as error:
        sys.exit(f"Cannot use {error.filename or asked.out}: {error.strerror or error}.")
    files, size = measure(asked.out.expanduser())
    print(f"The site is in {asked.out}: {files} files, {size / 1e6:.1f} MB compressed.")
    print(f"To try it: python3 -m http.server --bind 127.0.0.1 --directory {asked.out}")
    if files > MOST_FILES or size > MOST_BYTES:
        say(f"That is over the aim of {MOST_FILES} files and {MOST_BYTES / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
