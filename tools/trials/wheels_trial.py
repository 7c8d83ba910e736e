"""Checks that Wartable's dependencies resolve from wheels alone on every supported system.

It covers the plain install, the extras and what a build needs. Nothing is installed.
"""

import argparse
import subprocess
import sys
import tomllib
from itertools import chain

from tools.dev.environments import LOCK, PROJECT, ROOT, uv
from tools.packaging.backend import ZIG

PLATFORMS = {
    "Linux, x86": "x86_64-manylinux_2_28",
    "Linux, Arm": "aarch64-manylinux_2_28",
    "macOS, Intel": "x86_64-apple-darwin",
    "macOS, Arm": "aarch64-apple-darwin",
    "Windows, x86": "x86_64-pc-windows-msvc",
}
PYTHONS = ("3.11", "3.12", "3.13", "3.14")


def requirements() -> list[str]:
    """All that any install asks for: the dependencies, every extra, and what a build needs."""
    settings = tomllib.loads(PROJECT.read_text("utf-8"))
    extras = settings["project"]["optional-dependencies"].values()
    plain = [*settings["project"]["dependencies"], *settings["build-system"]["requires"], ZIG]
    return [*plain, *chain(*extras)]


def fault(platform: str, python: str, locked: bool) -> str | None:
    """Why they cannot be had as wheels there, or None if they can."""
    command = [uv(), "pip", "compile", "-", "--quiet", "--only-binary", ":all:"]
    command += ["--python-platform", platform, "--python-version", python]
    command += ["--constraints", LOCK.name] if locked else []
    asked = "\n".join(requirements())
    done = subprocess.run(command, input=asked, cwd=ROOT, capture_output=True, encoding="utf-8")
    return done.stderr.strip() if done.returncode else None


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run wheels_trial", description=__doc__)
    parser.add_argument("--python", action="append", metavar="VERSION", help="can be repeated")
    asked = parser.parse_args()
    failures = 0
    for system, platform in PLATFORMS.items():
        for python in asked.python or PYTHONS:
            # If the locked versions resolve then so do free ones, which need not be tried.
            why = fault(platform, python, locked=True)
            if why and not fault(platform, python, locked=False):
                why = f"pip can install it, but ./play cannot, at the locked versions.\n{why}"
            print(f"{system:14} {python}  {why or 'ok'}", flush=True)
            failures += why is not None
    if failures:
        sys.exit(f"{failures} of these need something that has no wheel.")
    print("Every install resolves from wheels alone.")


if __name__ == "__main__":
    main()
