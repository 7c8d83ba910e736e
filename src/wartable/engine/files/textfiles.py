"""Text files as people really save them, and writing that never leaves half a file."""

import codecs
import os
import re
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from wartable.engine.errors import WartableError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INVISIBLE = re.compile("[\ufeff\u200b\u2060]|\x1a+\\Z")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000\f\v]")


def decode(saved: bytes) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, with or without a mark, or else from Windows-1252."""
    encoding = next((name for mark, name in _MARKS if saved.startswith(mark)), None)
    if encoding is None and b"\0" in saved[:2]:
        encoding = "utf-16-be" if saved[0] == 0 else "utf-16-le"
    try:
        return saved.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        return saved.removeprefix(codecs.BOM_UTF8).decode(encoding or "cp1252", errors="replace")


def tidy(text: str) -> str:
    """The same text with plain line ends and spaces, and nothing invisible."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text))


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one."""
    path = Path(os.path.realpath(path))
    draft = path.parent / f".{secrets.token_hex(6)}.draft"
    try:
        if os.path.lexists(path) and not path.is_file():
            raise WartableError(f"cannot write {path}: it is not an ordinary file")
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise WartableError(f"cannot write {path}: {error.strerror or error}") from None
