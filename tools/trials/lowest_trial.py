"""Installs the lowest version that pyproject.toml allows of each dependency, and tests with them.

It plays, simulates and prints as a new user would, and then runs the quick tests, interpreted.
Further arguments go to pytest in their place: `./run lowest_trial tests/printing`.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.dev.environments import LOCK, PROJECT, program, run, uv
from tools.trials.first_use import NewUser


def install_lowest(home: Path) -> Path:
    """Make an environment in `home`, and give its Python. The tests' own tools are the newest."""
    pins, python = home / "lowest.txt", program(home / "venv", "python")
    run(uv(), "venv", "--quiet", "--python", sys.executable, home / "venv")
    common: list[str | Path] = ["--quiet", "--python", python, "--only-binary", ":all:"]
    lowest = ["--resolution", "lowest-direct", "--all-extras", "--no-header", "--no-annotate"]
    run(uv(), "pip", "compile", *common, *lowest, PROJECT.name, "--output-file", pins)
    run(uv(), "pip", "install", *common, "--requirements", pins, "--group", "dev")
    own = ["--no-deps", "--build-constraints", LOCK.name, "--reinstall-package", "wartable", "."]
    run(uv(), "pip", "install", "--quiet", "--python", python, *own, WARTABLE_PURE="1")
    print(" ".join(pins.read_text("utf-8").split()), flush=True)
    return python


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run lowest_trial", description=__doc__)
    _, tests = parser.parse_known_args()
    with TemporaryDirectory() as folder:
        python, user = install_lowest(Path(folder)), NewUser(Path(folder))
        try:
            user.play()
            user.simulate()
            user.print()
        except AssertionError as error:
            sys.exit(str(error))
        run(python, "-m", "pytest", "-q", *(tests or ["-m", "not slow"]), PYTHONPATH="")
    print("Wartable works with the lowest versions that it allows.")


if __name__ == "__main__":
    main()
