"""Packs Python, the libraries and Wartable for the browser. It runs in the toolchain's Python.

Every bundle is gzipped here, since a host may not compress. Modules go as bytecode, which a browser
would otherwise have to compile at each start. A bundle of files is a line of JSON, which lists
their names and sizes, and then their bytes.
"""

import gzip
import io
import json
import marshal
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir
from fnmatch import fnmatchcase
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.dev.environments import BUILD_CACHE, STAMP, keep_fresh, say
from tools.packaging import extensions
from tools.site.toolchain import LIBRARIES, OUTSIDE_LIBRARIES, PYODIDE, TOOLCHAIN
from tools.site.wasm_compiler import WasmCompiler

Files = Iterable[tuple[str, bytes]]

_UNUSED_IN_PYTHON = (
    *("_pyrepl/*", "unittest/*", "wsgiref/*", "xmlrpc/*"),
    *("doctest.py", "imaplib.py", "mailbox.py", "pdb.py", "smtplib.py"),
)
_UNUSED_IN_LIBRARIES = (
    *("bin/*", "share/*", ".*", "*.dist-info/*", "*/tests/*", "pydantic/v1/*", "*/_pyinstaller/*"),
    *("*.pyi", "*.pxd", "*.h", "*.c", "*.a", "*.md", "*_tests.*.so"),
    *(f"numpy/{part}/*" for part in ("f2py", "testing", "random/_examples", "_core/include")),
)
_UNUSED_IN_NUMPY = ("numpy/random/*", "numpy/fft/*", "numpy/polynomial/*")
"""A megabyte, which is left out unless a game from outside asks for numpy."""
_READ_THEIR_SOURCE = ("anyio/__init__.py", "anyio/abc/__init__.py")
_UNUSED_IN_WARTABLE = (
    *("bin/*", ".*", "*.js", "*.css", "*.woff2", "*.ttf", "*.otf", "*.typ"),
    *("*.dist-info/RECORD", "*.dist-info/*.json"),
    *(f"wartable/{part}/*" for part in ("cli", "rl", "table/static/vendor")),
)


def bundles(installed: Path, interpreted: bool) -> dict[str, bytes]:
    """The engine's files, for the Wartable that is in `installed`.

    Some hosts do not know that .mjs is JavaScript, or unpack a .gz on the way; hence the names.
    """
    own = dict(_with_bytecode(_read(installed, _UNUSED_IN_WARTABLE)))
    if not interpreted:
        own |= _read(_compile_rules(installed), ())
    return {
        "loader.js": (PYODIDE / "pyodide.mjs").read_bytes(),
        "runtime.js": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "wasm.bin": _cached("wasm", PYODIDE, (PYODIDE / "pyodide.asm.wasm").read_bytes),
        "stdlib.bin": _cached("stdlib", PYODIDE, _standard_library),
        "libraries.bin": _cached("libraries", LIBRARIES, _libraries),
        "wartable.bin": gzip.compress(_pack(own.items()), mtime=0),
    }


def _compile_rules(installed: Path) -> Path:
    say("Compiling the rules to WebAssembly, unless that has been done...")
    packages = [path for path in sorted(installed.iterdir()) if path.stem.isidentifier()]
    with TemporaryDirectory() as scratch, chdir(installed):  # The C names its sources.
        names = [Path(path.name) for path in packages]
        return extensions.build(names, WasmCompiler(PYODIDE), BUILD_CACHE / "wasm", Path(scratch))


def _cached(kind: str, source: Path, make: Callable[[], bytes]) -> bytes:
    bundle = TOOLCHAIN / "bundles" / kind / "bundle"
    bundle.parent.mkdir(parents=True, exist_ok=True)

    def write() -> None:
        bundle.write_bytes(gzip.compress(make(), mtime=0))

    keep_fresh(bundle.parent, [source / STAMP, Path(__file__)], write)
    return bundle.read_bytes()


def _standard_library() -> bytes:
    """A zip, as Pyodide wants it. It is not deflated, so that imports are quick."""
    packed = io.BytesIO()
    with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as old, zipfile.ZipFile(packed, "w") as new:
        names = [name for name in old.namelist() if _is_used(name, _UNUSED_IN_PYTHON)]
        for name, content in _with_bytecode(((name, old.read(name)) for name in names), 2):
            new.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


def _libraries() -> bytes:
    is_asked = "numpy" in OUTSIDE_LIBRARIES.read_text("utf-8").lower()
    unused = _UNUSED_IN_LIBRARIES + (() if is_asked else _UNUSED_IN_NUMPY)
    return _pack(_with_bytecode(_read(LIBRARIES, unused)))


def _read(folder: Path, unused: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and _is_used(name, (*unused, "*.pyc")):
            yield name, path.read_bytes()


def _is_used(name: str, unused: tuple[str, ...]) -> bool:
    return not any(fnmatchcase(name, pattern) for pattern in unused)


def _with_bytecode(files: Files, optimize: int = 0) -> Iterator[tuple[str, bytes]]:
    """The files, with each module as a .pyc in its source's place. Level 2 drops docstrings."""
    for name, content in files:
        if name.endswith(".py") and name not in _READ_THEIR_SOURCE:
            code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
            yield f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        else:
            yield name, content


def _pack(files: Files) -> bytes:
    contents = dict(files)
    index = json.dumps({name: len(content) for name, content in contents.items()})
    return b"".join([index.encode(), b"\n", *contents.values()])


def main() -> None:
    installed, out, build = sys.argv[1:]
    for name, content in bundles(Path(installed), build == "interpreted").items():
        Path(out, name).write_bytes(content)
