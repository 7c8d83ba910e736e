"""The `wartable` command. The subcommands are in `commands`.

All of them load at start-up, so each imports heavy modules inside that function.
"""

import codecs
import io
import os
import sys

from wartable.engine import WartableError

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


def _refuse(message: str) -> None:
    print(f"wartable: {message}", file=sys.stderr)
    sys.exit(2)
