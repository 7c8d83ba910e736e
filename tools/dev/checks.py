"""Linters, types and tests: what `./check` runs."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tools.dev.environments import (
    COMPILED,
    DEVELOPMENT,
    ROOT,
    install_with_apt,
    keep_fresh,
    program,
    run,
    say,
    set_up_compiled,
    set_up_development,
)

NODE_MODULES = ROOT / "node_modules"
# Debian's package for each program that the tests run.
LINT_PROGRAMS = {"npm": "npm"}
TEST_PROGRAMS = {
    "chromium": "chromium",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb",
    "xauth": "xauth",
    "prusa-slicer": "prusa-slicer",
    "pdftoppm": "poppler-utils",
    "nginx": "nginx-light",
    "openssl": "openssl",
    "systemd-analyze": "systemd",
    "git": "git",
    "cc": "build-essential",
}

Step = tuple[str, list[str | Path], dict[str, str]]


def set_up(programs: dict[str, str]) -> None:
    if missing := [package for name, package in programs.items() if not shutil.which(name)]:
        install_with_apt(*missing)
    set_up_development()
    keep_fresh(
        NODE_MODULES,
        [ROOT / "package-lock.json"],
        lambda: run(shutil.which("npm") or "npm", "ci", "--silent", "--no-audit", "--no-fund"),
    )


def tool(name: str, *arguments: str) -> list[str | Path]:
    return [program(DEVELOPMENT, name), *arguments]


def lint_steps() -> list[Step]:
    biome = shutil.which("biome", path=NODE_MODULES / ".bin") or "biome"
    return [
        ("ruff", tool("ruff", "check", "--quiet"), {}),
        ("ruff format", tool("ruff", "format", "--check", "--quiet"), {}),
        ("mypy", tool("mypy"), {}),
        ("Biome", [biome, "ci", "--error-on-warnings"], {}),
        ("import-linter", tool("lint-imports"), {}),
    ]


def page_step() -> Step:
    files = sorted((ROOT / "tests" / "page").glob("*.test.js"))
    return "tests of the page's logic", ["node", "--no-warnings", "--test", *files], {}


def test_step(build: str, marks: str) -> Step:
    variables = {"WARTABLE_EXPECT": build}
    if build == "compiled":
        variables["PYTHONPATH"] = str(COMPILED)
    command = tool("pytest", "-q", "-n", "auto", "--dist", "worksteal", "-m", marks)
    return f"tests, {build}", command, variables


def main() -> None:
    parser = argparse.ArgumentParser(prog="./check", description="Run Wartable's checks.")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--quick", action="store_true", help="linters and fast tests, interpreted")
    choice.add_argument("--lint", action="store_true", help="linters and types alone")
    asked = parser.parse_args()

    if asked.quick or asked.lint:
        set_up(LINT_PROGRAMS)
        tests = [page_step(), test_step("interpreted", "not slow")] if asked.quick else []
    else:
        set_up(LINT_PROGRAMS | TEST_PROGRAMS)
        set_up_compiled()
        tests = [page_step(), test_step("interpreted", "rules"), test_step("compiled", "")]

    failed = []
    for name, command, variables in lint_steps() + tests:
        say(f"\n== {name}")
        if subprocess.run(command, cwd=ROOT, env=os.environ | variables).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"\nFailed: {'; '.join(failed)}")
    say("\nAll checks passed.")
