"""Installs what the static edition is built with, and the libraries that it bundles."""

import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.dev.environments import (
    ENVS,
    LOCK,
    ROOT,
    install_with_apt,
    keep_fresh,
    program,
    run,
    say,
    uv,
)

# These belong together. Pyodide fixes the Python and the wheels' platform, and Zig stands in for
# Emscripten, which nobody promises will work: the tests hold each build to the native games.
PYODIDE_VERSION = "314.0.7"
_PYODIDE_SHA512 = (
    "0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A=="
)
_PYTHON = "3.14"
_PLATFORM = "wasm32-pyemscripten_2026_0"
_ZIG = "ziglang==0.17.1"
_NUMPY = "numpy==2.6.0rc1"  # The first to have a wheel for this platform.

_LIBRARIES = [
    *("fastapi", "librt", "markdown-it-py", "msgspec", "mypy-extensions", "platformdirs"),
    *("segno", "tomli-w", _NUMPY),
]
# MarkupSafe has no wheel for WebAssembly, but works without the extension in any other.
_OPTIONALLY_COMPILED = ["jinja2", "markupsafe"]

TOOLCHAIN = ENVS / "site"
PYODIDE = TOOLCHAIN / "pyodide"
LIBRARIES = TOOLCHAIN / "libraries"
OUTSIDE_LIBRARIES = TOOLCHAIN / "outside-libraries.txt"
_BUILDER = TOOLCHAIN / "builder"
_SETTINGS = [LOCK, Path(__file__)]


def set_up(requirements: list[str]) -> Path:
    """Install all of it, with these further libraries, and give the Python that builds."""
    TOOLCHAIN.mkdir(parents=True, exist_ok=True)
    OUTSIDE_LIBRARIES.write_text("\n".join(requirements), "utf-8")
    keep_fresh(_BUILDER, _SETTINGS, _install_builder)
    keep_fresh(PYODIDE, _SETTINGS, _install_pyodide)
    keep_fresh(LIBRARIES, [*_SETTINGS, OUTSIDE_LIBRARIES], lambda: _install_libraries(requirements))
    return program(_BUILDER, "python")


def _install_builder() -> None:
    say(f"Installing the tools that compile the rules for Python {_PYTHON} in a browser...")
    run(uv(), "venv", "--quiet", "--clear", "--python", _find_python(), _BUILDER)
    tools = ["mypy", "setuptools", _ZIG]
    run(uv(), "pip", "install", "--quiet", "--python", _BUILDER, "-c", LOCK.name, *tools)


def _find_python() -> Path:
    """mypyc writes C, and Python writes bytecode, only for the version that runs them."""
    own = TOOLCHAIN / "python"
    ways: list[list[str | Path]] = [[uv(), "python", "install", "--quiet", "--no-bin", _PYTHON]]
    if conda := next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None):
        channel = ["--override-channels", "-c", "conda-forge"]
        ways.insert(0, [conda, "create", "-q", "-y", "-p", own, *channel, f"python={_PYTHON}"])
    while True:
        for request in (
            [own],
            ["--system", "--no-project", _PYTHON],
            ["--managed-python", _PYTHON],
        ):
            found = subprocess.run([uv(), "python", "find", *request], capture_output=True)
            if not found.returncode and _has_headers(python := Path(found.stdout.decode().strip())):
                return python
        if not ways:
            sys.exit(
                f"The site is built with Python {_PYTHON} and its C headers, which could not be "
                "installed here. Install them, put that Python on the PATH, and try again."
            )
        subprocess.run(ways.pop(0), stdout=sys.stderr)


def _has_headers(python: Path) -> bool:
    ask = "import os, sysconfig; os.stat(sysconfig.get_path('include') + '/Python.h')"
    return not subprocess.run([python, "-c", ask], capture_output=True).returncode


def _install_pyodide() -> None:
    if not shutil.which("npm"):
        install_with_apt("npm")
    with TemporaryDirectory() as folder:
        package = f"pyodide@{PYODIDE_VERSION}"
        run(shutil.which("npm") or "npm", "pack", "--silent", "--pack-destination", folder, package)
        [archive] = Path(folder).iterdir()
        digest = base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode()
        if digest != _PYODIDE_SHA512:
            sys.exit(f"npm gave a {package} with the wrong checksum, so it was not used.")
        PYODIDE.mkdir(exist_ok=True)
        with tarfile.open(archive) as packed:
            for member in packed:
                if file := packed.extractfile(member):
                    (PYODIDE / Path(member.name).name).write_bytes(file.read())


def _install_libraries(requirements: list[str]) -> None:
    shutil.rmtree(LIBRARIES, ignore_errors=True)
    pins = TOOLCHAIN / "pins.txt"
    locked = LOCK.read_text("utf-8").splitlines(keepends=True)
    pins.write_text("".join(line for line in locked if not line.startswith("numpy==")), "utf-8")
    install: list[str | Path] = [uv(), "pip", "install", "--quiet", "--python", _BUILDER]
    install += ["--only-binary", ":all:", "--target", LIBRARIES, "-c", pins.relative_to(ROOT)]
    run(*install, *_OPTIONALLY_COMPILED)
    for extension in [*LIBRARIES.rglob("*.so"), *LIBRARIES.rglob("*.pyd")]:
        extension.unlink()
    run(*install, "--python-platform", _PLATFORM, *_LIBRARIES, *requirements)
