"""Text files as people really save them, and writing that never leaves half a file."""

import codecs
import errno
import os
import re
import secrets
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from wartable.engine.errors import WartableError
from wartable.engine.words import printable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INVISIBLE = re.compile("[\ufeff\u200b\u2060]|\x1a+\\Z")
_MARK = "[\u00ad\u061c\u180e\u200c-\u200f\u202a-\u202e\u2061-\u2069\ufe00-\ufe0f]"
_IDLE_MARKS = re.compile(f"(?<![^\0-\x7f]){_MARK}++(?![^\0-\x7f])")
"""Joiners and marks of direction do nothing among ASCII. Beside other letters they stay."""
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000\f\v]")
_CANNOT_SYNC = (errno.ENOTSUP, errno.EINVAL, errno.ENOTTY)  # as a network drive answers


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


codecs.register_error("as_windows", _as_windows)


def decode(saved: bytes) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, with or without a mark.

    Bytes that are not UTF-8 are read as Windows-1252, one by one, so a file may mix the two.
    """
    if encoding := _wide_encoding(saved):
        return saved.decode(encoding, errors="replace")
    return saved.decode("utf-8", errors="as_windows")


def encode_like(saved: bytes, text: str) -> bytes:
    """Text with the line ends and the mark of the file `saved`, in UTF-8 unless that is wider."""
    if "\r\n" in decode(saved):
        text = text.replace("\n", "\r\n")
    marked = saved.startswith(codecs.BOM_UTF8)
    return text.encode(_wide_encoding(saved) or ("utf-8-sig" if marked else "utf-8"))


def _wide_encoding(saved: bytes) -> str | None:
    encoding = next((name for mark, name in _MARKS if saved.startswith(mark)), None)
    if encoding is None and b"\0" in saved[:2]:
        return "utf-16-be" if saved[0] == 0 else "utf-16-le"
    return encoding


def tidy(text: str) -> str:
    """The same text with plain line ends and spaces, and nothing invisible."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return _IDLE_MARKS.sub("", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one."""
    path = Path(os.path.realpath(path))
    draft = path.parent / f".{secrets.token_hex(6)}.draft"
    try:
        if os.path.lexists(path) and not path.is_file():
            raise WartableError(f"cannot write {printable(path)}: it is not an ordinary file")
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            sync_file(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
        _sync_folder(path.parent)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise WartableError(f"cannot write {printable(path)}: {error.strerror or error}") from None


def sync_file(descriptor: int) -> None:
    """Force a file to the disk, or raise OSError. macOS's `fsync` stops at the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in _CANNOT_SYNC:
                raise
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """Make a new name survive a power cut, where the system has a way to."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError:  # Windows opens no folder, and a folder may be closed to reading.
        return
    try:
        sync_file(descriptor)
    except OSError as error:
        if error.errno not in _CANNOT_SYNC:
            raise
    finally:
        os.close(descriptor)
