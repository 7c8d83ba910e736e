"""Compiles the rules with mypyc when a wheel is built, wherever a C compiler works.

A module asks to be compiled with the line `# wartable: compiled`. All are built as one unit, since
mypyc cannot subclass across builds. An editable install is never compiled, because an extension
beside its source would hide every edit. `WARTABLE_PURE=1` asks for the interpreted build.
"""

import os
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from setuptools import Distribution, Extension, setup

MARK = "# wartable: compiled"


def compiler_works(scratch: Path) -> bool:
    """Whether a C extension can be built here, which takes Python's headers too."""
    source = scratch / "probe.c"
    source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
    probe = Distribution({"ext_modules": [Extension("probe", [str(source)])]})
    build = probe.get_command_obj("build_ext")
    build.build_temp = build.build_lib = str(scratch)
    try:
        probe.run_command("build_ext")
    except Exception as error:
        print(f"No working C compiler ({error}): the rules will run interpreted.", file=sys.stderr)
        return False
    return True


def extensions(scratch: Path) -> list[Any]:
    pure = os.environ.get("WARTABLE_PURE", "") not in ("", "0")
    if pure or "bdist_wheel" not in sys.argv or not compiler_works(scratch):
        return []
    from mypyc.build import mypycify

    marked = [
        path.as_posix()
        for path in sorted(Path("src").rglob("*.py"))
        if MARK in path.read_text(encoding="utf-8").splitlines()
    ]
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    modules = mypycify(
        [*flags, f"--cache-dir={scratch / 'mypy'}", *marked],
        debug_level="0",
        group_name="wartable.compiled",
        target_dir=str(scratch / "c"),
    )
    if not sysconfig.get_platform().startswith("win"):
        for module in modules:
            # Let calls between rules be inlined, and round each float as the interpreter does.
            module.extra_compile_args += ["-fno-semantic-interposition", "-ffp-contract=off"]
    return modules


# Building in a fresh folder keeps the extensions of one build out of the next.
with tempfile.TemporaryDirectory() as folder:
    setup(
        ext_modules=extensions(Path(folder)),
        options={"build": {"build_base": str(Path(folder, "build"))}},
    )
