"""What `./play`, `./check` and `./run` share: uv, environments, builds. Standard library only."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from tools.packaging.outside_games import VARIABLE, outside_projects

ROOT = Path(__file__).resolve().parents[2]
ENVS = ROOT / ".envs"
LOCK = ROOT / "requirements.lock"
PROJECT = ROOT / "pyproject.toml"
DEVELOPMENT = ROOT / ".venv"
COMPILED = ENVS / "compiled"
STAMP = ".made-from"
BUILD_CACHE = Path(os.environ.get("WARTABLE_BUILD_CACHE") or ENVS / "cache").resolve()
"""Compiled rules, by the digest of their source. Every environment here shares them."""
BUILD_FILES = [
    *(ROOT / name for name in ("setup.py", "MANIFEST.in", "tools/__init__.py")),
    *sorted(ROOT.glob("tools/packaging/*.py")),
]


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(*command: str | Path, **variables: str) -> None:
    """Run a set-up step in the checkout, keeping standard output free. Stop if it fails."""
    done = subprocess.run(command, cwd=ROOT, env=os.environ | variables, stdout=sys.stderr)
    if done.returncode:
        sys.exit(f"This step failed: {' '.join(map(str, command))}")


def hand_over(*command: str | Path) -> NoReturn:
    """Become this command. A parent would kill it on Ctrl-C before it had tidied up."""
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def program(environment: Path, name: str) -> Path:
    if sys.platform == "win32":
        return environment / "Scripts" / f"{name}.exe"
    return environment / "bin" / name


def uv() -> str | Path:
    """The uv on the path, or else one installed inside the checkout."""
    own = program(ENVS / "uv", "uv")
    if found := shutil.which("uv") or shutil.which(own):
        return found
    say("Installing uv...")
    if find_spec("ensurepip") is None:  # Debian and Ubuntu ship Python without it
        install_with_apt("python3-venv")
    run(sys.executable, "-m", "venv", "--clear", ENVS / "uv")
    run(program(ENVS / "uv", "python"), "-m", "pip", "install", "--quiet", "uv")
    return own


def install_with_apt(*packages: str) -> None:
    names = " ".join(packages)
    if not shutil.which("apt-get"):
        sys.exit(f"Install these with your system's package manager, then try again: {names}")
    say(f"Installing {names}...")
    sudo = ["sudo"] if shutil.which("sudo") and os.geteuid() != 0 else []
    run(*sudo, "apt-get", "update", "-qq")
    run(
        *(*sudo, "apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages),
        DEBIAN_FRONTEND="noninteractive",
    )


def sources() -> list[Path]:
    """Every file of the checkout that goes into a build."""
    package = (ROOT / "src" / "wartable").rglob("*")
    kept = [path for path in package if path.is_file() and "__pycache__" not in path.parts]
    return [LOCK, PROJECT, *BUILD_FILES, *sorted(kept)]


def outside_sources() -> list[Path]:
    """Every file that WARTABLE_WITH adds to a build."""
    return [
        path
        for project in outside_projects()
        for path in (project.folder / "pyproject.toml", *(path for path, _ in project.files()))
    ]


def keep_fresh(folder: Path, inputs: Iterable[Path], make: Callable[[], None]) -> None:
    """Call `make` unless `folder` was last made from these very files."""
    digest = hashlib.sha256(f"{ROOT} {sys.version} {os.environ.get('WARTABLE_PURE')}".encode())
    for path in inputs:
        digest.update(bytes(path) + path.read_bytes())
    stamp = folder / STAMP
    if not stamp.is_file() or stamp.read_text() != digest.hexdigest():
        make()
        stamp.write_text(digest.hexdigest())


def install(environment: Path, *what: str | Path, **variables: str) -> None:
    """Install into an environment, made if need be, at the locked versions."""
    if not program(environment, "python").exists():
        run(uv(), "venv", "--quiet", "--clear", "--python", sys.executable, environment)
    pinned = ["--constraints", LOCK.name, "--build-constraints", LOCK.name]
    fresh = ["--reinstall-package", "wartable", "--compile-bytecode"]
    command = [uv(), "pip", "install", "--quiet", "--python", environment, *pinned, *fresh, *what]
    run(*command, WARTABLE_BUILD_CACHE=str(BUILD_CACHE), **variables)


def set_up_development() -> None:
    """An environment with the checkout as an editable install, which runs interpreted."""
    what = ["--editable", ".[rl,cluster]", "--group", "dev"]
    keep_fresh(DEVELOPMENT, [LOCK, PROJECT], lambda: install(DEVELOPMENT, *what, **{VARIABLE: ""}))


def set_up_compiled() -> None:
    """Build the package beside the editable install. On PYTHONPATH it takes that one's place."""

    def build() -> None:
        say("Building Wartable. It takes a minute or two if the rules have to be compiled.")
        shutil.rmtree(COMPILED, ignore_errors=True)
        install(DEVELOPMENT, "--no-deps", "--target", COMPILED, ".")

    os.environ.pop("WARTABLE_PURE", None)
    set_up_development()
    keep_fresh(COMPILED, sources() + outside_sources(), build)
