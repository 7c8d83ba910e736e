"""Compiles mypyc's C into Pyodide's side modules, with the clang and the linker in `ziglang`.

Zig has no Emscripten headers, so WASI's stand in for them: both are musl's, and the rules use
little of the C library. Every symbol that is left undefined comes from Pyodide when it loads.
"""

import re
import shutil
import subprocess
import sysconfig
import zipfile
from importlib import metadata, resources
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from setuptools import Extension

from tools.packaging.compilers import EXACT_FLOATS

_LINKING = [
    *("-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "-Bsymbolic"),
    *("--export-dynamic", "--strip-all"),
    *("--export-if-defined=__wasm_call_ctors", "--export-if-defined=__wasm_apply_data_relocs"),
]


class WasmCompiler:
    def __init__(self, pyodide: Path) -> None:
        self._settings = _build_settings(pyodide)
        self._zig = Path(str(resources.files("ziglang")))
        recipe = Path(__file__).read_text("utf-8")
        self.name = f"{self._settings} {metadata.version('ziglang')} {recipe}"
        # mypyc reads the width of its integers here, when it is first imported.
        sysconfig.get_config_vars()["SIZEOF_SIZE_T"] = self._settings["SIZEOF_SIZE_T"]

    def compile(self, extensions: list[Extension], out: Path) -> None:
        zig = shutil.which("zig", path=self._zig) or "zig"
        with TemporaryDirectory() as scratch:
            flags = [*self._flags(), f"-I{self._write_headers(Path(scratch, 'include'))}"]
            for extension in extensions:
                includes = [f"-I{folder}" for folder in extension.include_dirs]
                objects = [Path(scratch, f"{Path(source).stem}.o") for source in extension.sources]
                for source, compiled in zip(extension.sources, objects, strict=True):
                    _run(zig, "clang", *flags, *includes, "-c", str(source), "-o", compiled)
                library = out / f"{extension.name.replace('.', '/')}{self._settings['EXT_SUFFIX']}"
                library.parent.mkdir(parents=True, exist_ok=True)
                _run(zig, "wasm-ld", *_LINKING, *objects, "-o", library)

    def _flags(self) -> list[str]:
        headers = ("include", "libc/include/wasm-wasi-musl", "libc/include/generic-musl")
        return [
            *("-target", "wasm32-unknown-emscripten", "-nostdinc"),
            *(f"-isystem{self._zig / 'lib' / folder}" for folder in headers),
            *("-D__wasi__", "-D_WASI_EMULATED_SIGNAL", "-DNDEBUG"),
            *("-O2", "-g0", "-w", "-fPIC", "-fvisibility=hidden", "-fno-strict-overflow"),
            EXACT_FLOATS,
        ]

    def _write_headers(self, folder: Path) -> Path:
        """This Python's headers, with the pyconfig.h that Pyodide was built with."""
        shutil.copytree(sysconfig.get_path("include"), folder)
        lines = [
            f"#define {name} {value}\n"
            for name, value in self._settings.items()
            if isinstance(value, int) and value and re.fullmatch(r"\w+", name)
        ]
        (folder / "pyconfig.h").write_text("".join(["#pragma once\n", *lines]))
        return folder


def _build_settings(pyodide: Path) -> dict[str, Any]:
    """What `sysconfig.get_config_vars()` gives in Pyodide."""
    module: dict[str, Any] = {}
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as library:
        [name] = [name for name in library.namelist() if name.startswith("_sysconfigdata")]
        exec(library.read(name), module)
    return dict(module["build_time_vars"])


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True)
