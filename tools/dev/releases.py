"""Builds an earlier commit in an environment of its own, for a match or a race against it."""

import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.dev.environments import ENVS, ROOT, program, run, say, uv
from wartable.engine import WartableError


def build_release(commit: str) -> Path:
    """The Python of an environment that has this commit installed."""
    folder = ENVS / "releases" / commit
    python = program(folder, "python")
    if not program(folder, "wartable").exists():
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
        if archive.returncode:
            raise WartableError(f"this checkout has no commit {commit}: try git fetch --unshallow")
        say(f"Building {commit}. This takes a minute or two, once.")
        run(uv(), "venv", "--quiet", "--clear", "--python", sys.executable, folder)
        # Inside the checkout, a second copy of the source would confuse the linters.
        with TemporaryDirectory() as source, tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
            files.extractall(source, filter="data")
            pinned = ["--constraints", str(Path(source, "requirements.lock"))]
            install = [uv(), "pip", "install", "--quiet", "--python", python, *pinned]
            run(*install, source, PYTHONPATH="")
    return python
