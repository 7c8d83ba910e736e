"""Installs Wartable into clean environments, then serves a game, simulates and prints in each.

A trial is ROUTE:BUILD. The routes are wheel, sdist and git. The builds are compiled, no-compiler
(the C compiler is hidden, so Zig has to be fetched and used) and pure (WARTABLE_PURE=1). With
WARTABLE_WITH set, its games must be there too.
"""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from tools.dev.environments import LOCK, ROOT, program, sources, uv
from tools.packaging.outside_games import outside_projects
from tools.trials.first_use import NewUser, run

ROUTES = ("wheel", "sdist", "git")
BUILDS = {
    "compiled": {},
    "no-compiler": {"CC": "there-is-no-compiler", "LDSHARED": "there-is-no-compiler"},
    "pure": {"WARTABLE_PURE": "1"},
}
USUAL_TRIALS = ("wheel:compiled", "sdist:no-compiler", "git:pure")


class Found(NamedTuple):
    python: str
    version: str
    simulated: dict[str, Any]
    megabytes: float


def copy_sources(folder: Path) -> Path:
    """What a build needs of the checkout, as it stands now."""
    for path in (*sources(), ROOT / "README.md", ROOT / "LICENSE"):
        copy = folder / path.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    return folder


def _package(route: str, source: Path, python: Path, variables: dict[str, str]) -> str:
    """What a user would give to `pip install`. A wheel is built from the sdist."""
    if route == "git":
        settings = ["user.name=Trial", "user.email=trial@example.invalid", "commit.gpgsign=false"]
        git = ["git", *(word for setting in settings for word in ("-c", setting))]
        for step in ("init", "add .", "commit -m Trial"):
            run(source, *git, *step.split(), variables={})
        return f"git+{source.as_uri()}"
    flags = ["--build-constraints", LOCK.name, *(["--sdist"] if route == "sdist" else [])]
    run(source, uv(), "build", "--python", python, *flags, variables=variables)
    return str(next(source.glob("dist/*.tar.gz" if route == "sdist" else "dist/*.whl")))


def trial(name: str, python: str, folder: Path, with_pip: bool = False) -> Found:
    """Install and use Wartable under `folder`. Raises AssertionError if a step fails."""
    route, build = name.split(":")
    source, home = copy_sources(folder / "source"), folder / "Zoë's games"
    code = source / "src" / "wartable"
    files = [path.relative_to(code) for path in code.rglob("*") if path.is_file()]
    seed = ["--seed"] if with_pip else []
    run(source, uv(), "venv", "--python", python, *seed, home / "venv", variables={})
    own = program(home / "venv", "python")
    installer: list[str | Path] = [own, "-m", "pip", "install"]
    if not with_pip:
        pinned = ["--constraints", LOCK.name, "--build-constraints", LOCK.name]
        installer = [uv(), "pip", "install", "--python", own, *pinned]
    run(source, *installer, _package(route, source, own, BUILDS[build]), variables=BUILDS[build])
    shutil.rmtree(source / "src")

    installed = next(home.glob("venv/**/site-packages/wartable"))
    lost = [str(file) for file in files if not (installed / file).is_file()]
    assert not lost, f"not installed: {', '.join(lost)}"
    size = sum(path.lstat().st_size for path in (home / "venv").rglob("*"))
    user = NewUser(home)
    version = user.run("wartable", "--version").strip()
    assert ("compiled" in version) == (build != "pure"), f"this is {version}"
    games = user.run("wartable", "games")
    for project in outside_projects():
        assert all(name in games for name in project.entry_points), f"the games are {games}"
    user.play()
    user.miss_the_extras()
    user.print()
    return Found(user.run("python", "--version").strip(), version, user.simulate(), size / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run install_trial", description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="ROUTE:BUILD", default=USUAL_TRIALS)
    parser.add_argument("--python", action="append", help="an interpreter; can be repeated")
    parser.add_argument("--pip", action="store_true", help="use pip and the newest dependencies")
    asked = parser.parse_args()
    known = [f"{route}:{build}" for route in ROUTES for build in BUILDS]
    if odd := set(asked.trials) - set(known):
        parser.error(f"unknown trial {odd.pop()}: the choices are {', '.join(known)}")

    results = []
    for python in asked.python or [sys.executable]:
        for name in asked.trials:
            with TemporaryDirectory() as folder:
                try:
                    found = trial(name, python, Path(folder), asked.pip)
                except AssertionError as error:
                    sys.exit(f"{name} on {python}: {error}")
            results.append(found.simulated)
            facts = f"{found.version}, {found.megabytes:.0f} MB"
            print(f"{found.python:15} {name:18} {facts}: ok", flush=True)
    if any(result != results[0] for result in results):
        sys.exit(f"One seed gave different games: {results}")
    print("Each served a game, simulated and printed, and one seed gave the same games in all.")


if __name__ == "__main__":
    main()
