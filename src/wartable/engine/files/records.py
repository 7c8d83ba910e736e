"""Records and variant files: TOML that replays with no random generator."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from os import PathLike
from pathlib import Path
from textwrap import wrap
from typing import Any

import tomli_w

from wartable.engine.errors import OptionError, RecordError, nearest, quote, too_new
from wartable.engine.files.lenient_toml import Document
from wartable.engine.files.textfiles import decode, tidy, write_whole
from wartable.engine.options import canonical
from wartable.engine.variant import Variant

FORMAT = 1
MAX_BYTES = 4_000_000
MAX_MOVES = 250_000
_KEYS = ("format", "game", "preset", "moves", "options")


@dataclass(frozen=True)
class Record:
    """A variant and the moves made in it. `notes` are the file's further keys."""

    variant: Variant
    moves: tuple[str, ...] = ()
    notes: Mapping[str, Any] = field(default_factory=dict)
    source: Document | None = field(default=None, compare=False, repr=False)

    @property
    def stated_options(self) -> dict[str, Any]:
        """The options that the file sets itself, even to the preset's values."""
        if self.source is None:
            return self.variant.overrides
        return self.source.fold_keys(self.source.table.get("options", {}))

    @property
    def players(self) -> list[str]:
        """A name for each seat, if the notes give them. A terminal game notes only its `seats`."""
        names = self.notes.get("players", self.notes.get("seats"))
        if not isinstance(names, list) or len(names) != self.variant.seats:
            return []
        return [str(name) for name in names]

    def locate(self, index: int) -> str:
        """A move's file, line, number and text, to open a message with."""
        move = f"move {index + 1} ({quote(self.moves[index])})"
        if self.source is None:
            return move
        first = self.source.first_line_in("moves")
        offset, _ = next(islice(_split_moves(_moves_text(self.source)), index, None))
        return f"{self.source.place(first and first + offset)}: {move}"

    def __str__(self) -> str:
        """The record as a file holds it."""
        head = {"format": FORMAT, "game": self.variant.entry.name, "preset": self.variant.preset}
        text = tomli_w.dumps(head)
        if self.moves:
            # A move's spaces are hidden from `wrap`, so that lines break between moves only.
            run = "; ".join(move.replace(" ", "\0") for move in self.moves)
            lines = wrap(run, 96, break_long_words=False, break_on_hyphens=False)
            moves = "".join(line.rstrip(";").replace("\0", " ") + "\n" for line in lines)
            text += tomli_w.dumps({"moves": moves}, multiline_strings=True)
        rest = {key: value for key, value in self.notes.items() if key not in _KEYS}
        if overrides := self.variant.overrides:
            rest["options"] = overrides
        tail = tomli_w.dumps(rest)
        return text + ("\n" if tail.startswith("[") else "") + tail

    def save(self, path: str | PathLike[str]) -> None:
        write_whole(Path(path), str(self))


def read_record(path: str | PathLike[str]) -> Record:
    """Read a file. Raises RecordError, naming the line; the moves are checked when played."""
    try:
        with Path(path).open("rb") as file:
            saved = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror or error}") from None
    return parse_record(saved, str(path))


def parse_record(saved: str | bytes, name: str = "the record") -> Record:
    """Read a record that is already in memory. `name` is what messages call it."""
    if len(saved) > MAX_BYTES:
        raise RecordError(f"{name}: larger than {MAX_BYTES // 10**6} MB, the limit for a record")
    text = tidy(saved if isinstance(saved, str) else decode(saved))
    if "\0" in text:
        raise RecordError(f"{name}: this is not a text file; a record is plain text in TOML")
    if text.count("\n") + text.count(";") > 2 * MAX_MOVES:
        raise RecordError(f"{name}: too many lines and moves; the limit is {MAX_MOVES:,} moves")
    document = Document(text, name)
    _check_format(document)
    notes = {key: value for key, value in document.table.items() if key not in _KEYS}
    _check_misspelt_keys(document, notes)
    variant = _read_variant(document)
    _check_stray_options(document, notes, variant)
    moves = tuple(move for _, move in islice(_split_moves(_moves_text(document)), MAX_MOVES + 1))
    if len(moves) > MAX_MOVES:
        raise document.fault(None, f"more than {MAX_MOVES:,} moves, the limit for a record")
    return Record(variant, moves, notes, document)


def split_moves(text: str) -> list[str]:
    """The canonical moves in text such as "aim a2; Fire  # comment"."""
    return [move for _, move in _split_moves(text)]


def _split_moves(text: str) -> Iterator[tuple[int, str]]:
    for offset, line in enumerate(text.split("\n")):
        for piece in line.partition("#")[0].split(";"):
            if move := canonical(piece):
                yield offset, move


def _moves_text(document: Document) -> str:
    moves = document.table.get("moves", "")
    if isinstance(moves, list) and all(isinstance(move, str) for move in moves):
        return ";".join(move.partition("#")[0] for move in moves)
    if not isinstance(moves, str):
        raise document.fault(document.line_of("moves"), "moves must be text in quotes")
    return moves


def _check_format(document: Document) -> None:
    version = document.table.get("format", FORMAT)
    line = document.line_of("format")
    if isinstance(version, str) and re.fullmatch("[0-9]{1,9}", version.strip()):
        version = int(version)
    if type(version) is not int or not 1 <= version < 10**9:
        raise document.fault(line, f"format must be a whole number, such as {FORMAT}")
    if version > FORMAT:
        raise document.fault(line, too_new(version, FORMAT))


def _check_misspelt_keys(document: Document, notes: Mapping[str, Any]) -> None:
    """A slip such as `presett` would pass as a note and silently change the game."""
    missing = [key for key in _KEYS if key not in document.table]
    for key in notes:
        if meant := nearest(key, missing, cutoff=0.79 if "game" in document.table else 0.7):
            message = f'unknown key {quote(key)}: did you mean "{meant}"?'
            raise document.fault(document.line_of(key), message)


def _read_variant(document: Document) -> Variant:
    table = document.table
    if "game" not in table:
        raise document.fault(None, 'no game is named; add a line such as game = "icbm" at the top')
    for key, kind, shape in (
        ("game", str, "a name in quotes"),
        ("preset", str, "a name in quotes"),
        ("options", dict, "a table that starts with the line [options]"),
    ):
        if not isinstance(table.get(key, kind()), kind):
            raise document.fault(document.line_of(key), f"{key} must be {shape}")
    options = document.fold_keys(table.get("options", {}))
    for key in _KEYS:
        if key in options:
            raise document.fault(document.line_of(key), f"move {key} above the line [options]")
    try:
        return Variant.of(table["game"], table.get("preset"), options)
    except OptionError as error:
        line = document.line_of(error.key) or document.line_of("options")
        raise document.fault(line, str(error)) from None


def _check_stray_options(document: Document, notes: Mapping[str, Any], variant: Variant) -> None:
    """An option above `[options]` would pass as a note too."""
    for option in (option for option in variant.entry.options if option.name in notes):
        key, value = option.name, variant.options[option.name]
        try:
            differs = option.read(notes[key]) != value
        except OptionError:
            differs = type(notes[key]) is type(value)
        if differs:
            message = f"{key} is an option: put it below a line that says [options]"
            raise document.fault(document.line_of(key), message)
