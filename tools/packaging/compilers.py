"""The C compilers that a wheel may be built with: the system's, or the one in PyPI's `ziglang`."""

import os
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Distribution, Extension

from tools.packaging.extensions import Compiler

# Round each float as the interpreter does, so that a seed gives the same games.
EXACT_FLOATS = "-ffp-contract=off"
_SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
_PROBE = """#include <Python.h>
static PyModuleDef probe = {PyModuleDef_HEAD_INIT, "probe"};
PyMODINIT_FUNC PyInit_probe(void) { return PyModule_Create(&probe); }
"""
_LOAD = (
    "import sys, importlib.util as u; u.module_from_spec(u.spec_from_file_location(*sys.argv[1:]))"
)


class SystemCompiler:
    """The compiler that setuptools finds."""

    name = f"system {_SUFFIX} {os.environ.get('CC', '')} {os.environ.get('CFLAGS', '')}"

    def compile(self, extensions: list[Extension], out: Path) -> None:
        if sys.platform != "win32":
            for extension in extensions:
                # Without interposition, calls between the rules can be inlined.
                flags = ["-fno-semantic-interposition", EXACT_FLOATS]
                extension.extra_compile_args = [*extension.extra_compile_args, *flags]
        command = Distribution({"ext_modules": extensions}).get_command_obj("build_ext")
        with TemporaryDirectory() as objects:
            command.build_temp, command.build_lib = objects, str(out)
            command.ensure_finalized()
            command.run()


class Zig:
    """Zig's clang, which brings its own linker and C library headers for every system."""

    name = f"zig {_SUFFIX}"

    def compile(self, extensions: list[Extension], out: Path) -> None:
        with TemporaryDirectory() as scratch:
            caches = {"ZIG_GLOBAL_CACHE_DIR": scratch, "ZIG_LOCAL_CACHE_DIR": scratch}
            for number, extension in enumerate(extensions):
                # On Windows the linker leaves other files beside its output.
                linked = Path(scratch, f"{number}{_SUFFIX}")
                command = [*self._command(extension), "-o", str(linked)]
                subprocess.run(command, check=True, env=os.environ | caches)
                library = out / f"{extension.name.replace('.', '/')}{_SUFFIX}"
                library.parent.mkdir(parents=True, exist_ok=True)
                library.write_bytes(linked.read_bytes())
                if extension.name in ("probe", "wartable.compiled__mypyc"):
                    load = [sys.executable, "-c", _LOAD, extension.name, str(library)]
                    subprocess.run(load, check=True)

    def _command(self, extension: Extension) -> list[str]:
        includes = [*extension.include_dirs, *map(sysconfig.get_path, ("include", "platinclude"))]
        flags = ["-O3", "-s", "-w", "-DNDEBUG", "-fno-strict-overflow", EXACT_FLOATS]
        # A wheel may be copied to another machine, so it is not tuned to this processor.
        flags += ["-shared", "-fvisibility=hidden", "-mcpu=baseline"]
        if sys.platform == "win32":
            version = sysconfig.get_config_var("py_version_nodot")
            linking = [f"-L{Path(sys.base_prefix, 'libs')}", f"-lpython{version}"]
        elif sys.platform == "darwin":
            linking = ["-undefined", "dynamic_lookup"]
        else:
            linking = ["-fPIC"]
        sources = [*(f"-I{folder}" for folder in includes), *map(str, extension.sources)]
        return [sys.executable, "-m", "ziglang", "cc", *flags, *sources, *linking]


def has_headers() -> bool:
    """Whether Python's headers are installed. No compiler can do without them."""
    return Path(sysconfig.get_path("include"), "Python.h").is_file()


def works(compiler: Compiler) -> bool:
    """Whether it can build the smallest extension."""
    if isinstance(compiler, Zig) and find_spec("ziglang") is None:
        return False
    with TemporaryDirectory() as scratch:
        source = Path(scratch, "probe.c")
        source.write_text(_PROBE)
        try:
            compiler.compile([Extension("probe", [str(source)])], Path(scratch))
        except Exception as error:  # Each platform's compiler has errors of its own.
            print(f"The compiler does not work: {error}", file=sys.stderr)
            return False
    return True
