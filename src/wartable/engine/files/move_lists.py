"""Lists of moves as people type them: numbered, bulleted, with commas or with full stops.

A game's own notation may use any of those marks. So text that is a move as it stands is never
touched, and other text is taken apart in the first way that gives nothing but moves.
"""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from textwrap import wrap

from wartable.engine.options import canonical

_LINE_WIDTH = 96
_MOST_ON_A_LINE = 10_000
_NUMBER = r"(?:move )?\(?[0-9]{1,6}(?:\.{1,3}|[):\u20e3]| [-–—](?= ))"
_BULLET = r"[-–—*+>•·◦‣▪●]"
_MARKER = re.compile(rf"(?:{_BULLET} ?)?(?:{_NUMBER} ?)?")
_BARE_NUMBER = re.compile("[0-9]{1,6} ")
_SEPARATORS = [
    re.compile(separator)
    for separator in (", ", "[,、]", rf"[,、]| (?={_NUMBER} )", r"[,、。]|(?<!^[0-9])\. ")
]


def moves_by_line(text: str, known: Container[str]) -> Iterator[tuple[int, str]]:
    """Each move with its line, counted from 0. `known` holds every move of the game."""
    for offset, line in enumerate(text.split("\n")):
        for piece in line.partition("#")[0].split(";"):
            if (move := canonical(piece)) in known:
                yield offset, move
            elif move:
                for each in _take_apart(move, known) if known else [move]:
                    known = known if each in known else ()  # a replay stops here, so spare the work
                    yield offset, each


def write_moves(moves: Sequence[str]) -> str:
    """Whole lines of moves, with semicolons between them."""
    # A move's spaces are hidden from `wrap`, so that lines break between moves only.
    run = "; ".join(move.replace(" ", "\0") for move in moves)
    lines = wrap(run, _LINE_WIDTH, break_long_words=False, break_on_hyphens=False)
    return "".join(line.rstrip(";").replace("\0", " ") + "\n" for line in lines)


def _take_apart(text: str, known: Container[str]) -> list[str]:
    """If no way gives only moves, the way with the most, so that a refusal names the slip alone."""
    if not text.isascii():
        text = canonical("".join(c for c in text if not _is_invisible(c)))
    best = [move] if (move := _bare(text, known)) else []
    for separator in _SEPARATORS:
        if all(move in known for move in best):
            break
        pieces = separator.split(text, _MOST_ON_A_LINE)
        moves = [move for piece in pieces if (move := _bare(piece.strip(), known))]
        if sum(move in known for move in moves) > sum(move in known for move in best):
            best = moves
    return best


def _bare(text: str, known: Container[str]) -> str:
    """A move without the number or bullet before it and the full stop after it."""
    unstopped = text.rstrip(".,。 ")
    unmarked = _MARKER.sub("", unstopped, count=1)
    counted = _BARE_NUMBER.match(unmarked)
    forms = (text, unstopped, unmarked, unmarked[counted.end() if counted else 0 :])
    return next((form for form in forms if form in known), unmarked)


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"
