"""Records and variant files: TOML that replays with no random generator."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any
from warnings import warn

import tomli_w

from wartable.engine.catalogue import STANDARD, find_entry
from wartable.engine.errors import OptionError, RecordError, RecordWarning, quote, too_new
from wartable.engine.files.lenient_toml import Document, spell_key, spell_toml
from wartable.engine.files.move_lists import moves_by_line, write_moves
from wartable.engine.files.pinning import Checksum, preset_values, restore_preset
from wartable.engine.files.slips import find_doubts, refuse_misspelt_keys, refuse_stray_options
from wartable.engine.files.textfiles import decode, tidy, write_whole
from wartable.engine.options import canonical
from wartable.engine.variant import Variant
from wartable.engine.words import counted, printable

FORMAT = 1
MAX_BYTES = 4_000_000
MAX_MOVES = 250_000
_KEYS = ("format", "game", "preset", "moves", "options")
_OWN_KEYS = (*_KEYS, "preset_values", "checksum")
_MOST_WARNINGS = 10
_BETWEEN_NAMES = (re.compile("[,;\n]"), re.compile(r"(?i)[,;\n/&]| (?:and|vs?\.?|versus) "))


@dataclass(frozen=True)
class Record:
    """A variant and the moves made in it. `notes` are the file's further keys.

    `warnings` say where the file may not mean what its author thought.
    """

    variant: Variant
    moves: tuple[str, ...] = ()
    notes: Mapping[str, Any] = field(default_factory=dict)
    source: Document | None = field(default=None, compare=False, repr=False)
    checksum: Checksum | None = field(default=None, compare=False, repr=False)
    warnings: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def stated_options(self) -> dict[str, Any]:
        """The options that differ from today's preset, and any that the file sets to its values."""
        if self.source is None:
            return self.variant.overrides
        stated = self.source.fold_keys(self.source.table.get("options", {}))
        return self.variant.overrides | stated

    @property
    def players(self) -> list[str]:
        """A name for each seat, if the notes give them. A terminal game notes only its `seats`."""
        names = self._names(self.notes.get("players", self.notes.get("seats")))
        return names if len(names) == self.variant.seats else []

    @property
    def stand_ins(self) -> dict[int, str]:
        """Each seat in which a bot made moves for a person, with the name of that bot."""
        bots = self.notes.get("stand_ins")
        listed = bots[: self.variant.seats] if isinstance(bots, list) else []
        return {seat: str(bot) for seat, bot in enumerate(listed, 1) if bot}

    def _names(self, written: object) -> list[str]:
        """The names in a list, in one string, or in a table whose keys are the seats."""
        seats = range(1, self.variant.seats + 1)
        if isinstance(written, dict):
            table = {canonical(key): name for key, name in written.items()}
            names = []
            for seat in seats:
                keys = {canonical(self.variant.entry.seat_name(seat)), str(seat)}
                keys |= {f"{word}{gap}{seat}" for word in ("seat", "player") for gap in ("", "_")}
                names += [table[key] for key in keys & table.keys()]
            written = names
        if isinstance(written, str):
            ways = [[written], *(between.split(written, 100) for between in _BETWEEN_NAMES)]
            ways = [[name.strip() for name in way if name.strip()] for way in ways]
            written = next((way for way in ways if len(way) == len(seats)), ways[-1])
        if not isinstance(written, list):
            return []
        return [str(name.get("name", "") if isinstance(name, dict) else name) for name in written]

    @property
    def is_pinned(self) -> bool:
        """Whether the file that this was read from holds the values of its preset."""
        return self.source is not None and _stored_values(self.source) is not None

    def pins(self) -> dict[str, str]:
        """The keys by which a later release notices a change, with their values in TOML."""
        pins = {"checksum": f'"{self.checksum}"'} if self.checksum and self.moves else {}
        if values := preset_values(self.variant):
            pins[f"preset_values.{spell_key(self.variant.preset)}"] = spell_toml(values)
        return pins

    def locate(self, index: int) -> str:
        """A move's file, line, number and text, to open a message with."""
        move = f"move {index + 1} ({quote(self.moves[index])})"
        if self.source is None:
            return move
        first = self.source.first_line_in("moves")
        offset, _ = next(islice(_moves_in(self.source, self.variant), index, None), (0, ""))
        return f"{self.source.place(first and first + offset)}: {move}"

    def __str__(self) -> str:
        """The record as a file holds it."""
        head = {"format": FORMAT, "game": self.variant.entry.name, "preset": self.variant.preset}
        text = tomli_w.dumps(head)
        if self.moves:
            text += tomli_w.dumps({"moves": write_moves(self.moves)}, multiline_strings=True)
        text += "".join(f"{key} = {spelt}\n" for key, spelt in self.pins().items())
        notes = tomli_w.dumps({k: v for k, v in self.notes.items() if k not in _OWN_KEYS})
        text += "\n" * notes.startswith("[") + notes
        if overrides := self.variant.overrides:
            text += "\n[options]\n"
            for name, value in overrides.items():
                is_drawn = isinstance(value, str) and "\n" in value
                drawn = tomli_w.dumps({name: value}, multiline_strings=True)
                text += drawn if is_drawn else f"{spell_key(name)} = {spell_toml(value)}\n"
        return text

    def save(self, path: str | PathLike[str]) -> None:
        write_whole(Path(path), str(self))


def read_record(path: str | PathLike[str]) -> Record:
    """Read a file. Raises RecordError, naming the line; the moves are checked when played."""
    try:
        with Path(path).open("rb") as file:
            saved = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RecordError(f"cannot read {printable(path)}: {error.strerror or error}") from None
    return parse_record(saved, str(path))


def parse_record(saved: str | bytes, name: str = "the record") -> Record:
    """Read a record that is already in memory. `name` is what messages call it.

    Each of its `warnings` is also issued as a RecordWarning.
    """
    name = printable(name)
    if len(saved) > MAX_BYTES:
        raise RecordError(f"{name}: larger than {MAX_BYTES // 10**6} MB, the limit for a record")
    text = tidy(saved if isinstance(saved, str) else decode(saved))
    if "\0" in text:
        raise RecordError(f"{name}: this is not a text file; a record is plain text in TOML")
    if text.count("\n") + text.count(";") > 2 * MAX_MOVES:
        raise RecordError(f"{name}: too many lines and moves; the limit is {MAX_MOVES:,} moves")
    record = read_document(Document(text, name))
    for warning in record.warnings:
        warn(warning, RecordWarning, stacklevel=1)
    return record


def read_document(document: Document) -> Record:
    """The record in a parsed file. Its warnings are not issued."""
    _check_format(document)
    notes = {key: value for key, value in document.table.items() if key not in _OWN_KEYS}
    variant, warnings = _read_variant(document, notes)
    refuse_stray_options(document, notes, variant)
    moves = tuple(move for _, move in islice(_moves_in(document, variant), MAX_MOVES + 1))
    if len(moves) > MAX_MOVES:
        raise document.fault(None, f"more than {MAX_MOVES:,} moves, the limit for a record")
    record = Record(variant, moves, notes, document, Checksum.read(document.table.get("checksum")))
    warnings += islice(find_doubts(document, notes, variant), _MOST_WARNINGS)
    if isinstance(notes.get("players"), str | list | dict) and not record.players:
        warnings.append(_unplaced_players(document, variant))
    return replace(record, warnings=tuple(warnings))


def _unplaced_players(document: Document, variant: Variant) -> str:
    example = ", ".join(f'"{variant.entry.seat_name(n + 1)}"' for n in range(variant.seats))
    fewer = ", or set players below [options]" if "players" in variant.options else ""
    return (
        f"{document.place(document.line_of('players'))}: this game has "
        f'{counted(variant.seats, "seat")} and "players" does not name one player for each, so '
        f"the names are not used: write them in order, as in players = [{example}]{fewer}"
    )


def split_moves(text: str, known: Container[str] = ()) -> list[str]:
    """The canonical moves in text such as "aim a2; Fire  # comment".

    Given a variant's `numbers` as `known`, it also reads numbered lists, commas and full stops.
    """
    return [move for _, move in moves_by_line(text, known)]


def _moves_in(document: Document, variant: Variant) -> Iterator[tuple[int, str]]:
    text = _moves_text(document)
    return moves_by_line(text, variant.numbers if text else ())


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


def _stored_values(document: Document) -> dict[str, Any] | None:
    """What the file says of its preset. Values left from another preset count for nothing."""
    stored = document.table.get("preset_values")
    presets = document.fold_keys(stored) if isinstance(stored, dict) else {}
    values = presets.get(canonical(document.table.get("preset", STANDARD)))
    return values if isinstance(values, dict) else None


def _read_variant(document: Document, notes: Mapping[str, Any]) -> tuple[Variant, list[str]]:
    """The variant, and a warning if its preset is no longer what it was."""
    table = document.table
    if "game" not in table:
        refuse_misspelt_keys(document, notes, [])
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
        entry, preset = find_entry(table["game"]), canonical(table.get("preset", STANDARD))
        refuse_misspelt_keys(document, notes, list(entry.presets))
        if (stored := _stored_values(document)) is None:
            return Variant.of(entry, preset, options), []
        preset, restored, news = restore_preset(entry, preset, stored)
        warnings = [f"{document.place(document.line_of('preset_values'))}: {news}"] if news else []
        return Variant.of(entry, preset, restored | options), warnings
    except OptionError as error:
        line = document.line_of(error.key) or document.line_of("options")
        if within := re.match(rf"{re.escape(error.key)}, line (\d+)", str(error)):
            line = document.line_within(error.key, int(within[1])) or line
        raise document.fault(line, str(error)) from None
