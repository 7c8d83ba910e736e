"""What `./run` does: finds a command in tools/, sets up what it lacks, and starts it."""

import ast
import os
import sys
from pathlib import Path

from tools.dev.environments import (
    COMPILED,
    DEVELOPMENT,
    ROOT,
    hand_over,
    program,
    set_up_compiled,
    set_up_development,
)

# These make builds of their own, so they do not wait for the rules to be compiled.
_INTERPRETED = {"site", "install_trial", "wheels_trial", "lowest_trial"}


def commands() -> dict[str, Path]:
    """Each module in a folder of tools/ that can be run, by its name."""
    paths = sorted(ROOT.glob("tools/*/*.py"))
    mark = '\nif __name__ == "__main__":'
    return {path.stem: path for path in paths if mark in path.read_text("utf-8")}


def summary(path: Path) -> str:
    return (ast.get_docstring(ast.parse(path.read_text("utf-8"))) or "").partition("\n")[0]


def main() -> None:
    name, *arguments = sys.argv[1:] or ["--help"]
    if name not in commands():
        print("Usage: ./run NAME [--help], where NAME is one of these:\n")
        for known, source in commands().items():
            print(f"  {known:20} {summary(source)}")
        sys.exit(0 if name in ("-h", "--help") else 2)
    if name in _INTERPRETED:
        set_up_development()
    else:
        set_up_compiled()
    module = f"tools.{commands()[name].parent.name}.{name}"
    path = str(ROOT) if name in _INTERPRETED else os.pathsep.join([str(COMPILED), str(ROOT)])
    os.environ["PYTHONPATH"] = path
    hand_over(program(DEVELOPMENT, "python"), "-m", module, *arguments)
