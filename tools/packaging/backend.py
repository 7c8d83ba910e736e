"""The build backend: setuptools, with the rules compiled wherever that is possible.

`WARTABLE_PURE=1` asks for the interpreted build, `WARTABLE_WITH` names games to build in, and
`WARTABLE_BUILD_CACHE` names a folder that keeps extensions from one build to the next.
"""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403 (the hooks that stay as they are)

from tools.packaging import extensions
from tools.packaging.compilers import SystemCompiler, Zig, has_headers, works
from tools.packaging.outside_games import VARIABLE, OutsideProject

# Elsewhere ziglang may have no wheel, and asking for it would stop the install.
ZIG = "ziglang>=0.17,<0.18; " + " or ".join(
    f"platform_machine == '{machine}'" for machine in ("x86_64", "AMD64", "aarch64", "arm64")
)


def _is_pure() -> bool:
    return os.environ.get("WARTABLE_PURE", "") not in ("", "0")


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:  # type: ignore[no-redef]
    """Zig is a large download, so it is asked for only where it is needed."""
    needs_zig = not _is_pure() and has_headers() and not works(SystemCompiler())
    return build_meta.get_requires_for_build_wheel(config_settings) + [ZIG] * needs_zig


def get_requires_for_build_editable(config_settings: Any = None) -> list[str]:  # type: ignore[no-redef]
    if os.environ.get(VARIABLE, "").strip():
        sys.exit(f"An editable install is never compiled, so it does not take {VARIABLE}.")
    return build_meta.get_requires_for_build_editable(config_settings)


def compile_rules(outside: list[OutsideProject], scratch: Path) -> Path | None:
    """The folder of extensions for a wheel, or None if the rules are to run interpreted."""
    if _is_pure():
        return None
    if not has_headers():
        return _give_up("Python's headers are missing (Debian has them in python3-dev)")
    packages = [Path("src", "wartable"), *(path for each in outside for path in each.packages)]
    cache = Path(os.environ.get("WARTABLE_BUILD_CACHE") or scratch / "cache")
    if works(SystemCompiler()):
        return extensions.build(packages, SystemCompiler(), cache, scratch)
    if not works(Zig()):
        return _give_up("No C compiler works")
    try:
        return extensions.build(packages, Zig(), cache, scratch)
    except subprocess.CalledProcessError:
        return _give_up("Zig could not compile the rules")


def _give_up(cause: str) -> Path | None:
    print(f"{cause}, so the rules will run interpreted.", file=sys.stderr)
    return None
