"""The `wartable` command. The subcommands are in `commands`.

All of them load at start-up, so each imports heavy modules inside that function.
"""

import codecs
import io
import os
import sys
import warnings
from typing import Any

from wartable.engine import RecordWarning, WartableError
from wartable.engine.words import printable

_PLAIN = dict(zip("–−—•‘’“”×", "---*''\"\"x", strict=True)) | {"…": "...", "±": "+/-"}


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    """Stand-ins for the characters that a console lacks."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_PLAIN.get(character, "?") for character in lacking), error.end


def main() -> None:
    """Run the command line. Bad input ends with one message and exit status 2."""
    from wartable.cli.app import app, with_command

    codecs.register_error("plainly", _spell_plainly)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if stream is sys.stdin else "plainly")
    _word_warnings_plainly()
    try:
        app(with_command(sys.argv[1:]), prog_name="wartable")
    except WartableError as error:
        _refuse(str(error))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        cause = error.strerror or str(error)
        _refuse(f"cannot use {error.filename}: {cause}" if error.filename else cause)


def _word_warnings_plainly() -> None:
    """A warning about a user's file is for that user, who has no use for a line of our code."""
    usual = warnings.formatwarning

    def word(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> str:
        if issubclass(category, RecordWarning):
            return f"wartable: warning: {message}\n"
        return usual(message, category, *place, **more)

    warnings.formatwarning = word


def _refuse(message: str) -> None:
    print("wartable:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    sys.exit(2)
