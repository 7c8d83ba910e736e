"""Writing a record back into the file that it came from, which keeps its comments and layout."""

import re
from collections.abc import Container, Sequence
from typing import Any

import tomli_w

from wartable.engine.errors import RecordError
from wartable.engine.files.lenient_toml import Document, spell_toml
from wartable.engine.files.move_lists import write_moves
from wartable.engine.files.records import Record, read_document, split_moves


def amend(original: Record, record: Record) -> str:
    """The text of `original`'s file, with no more changed than makes it hold `record`."""
    if original.source is None:
        return str(record)
    try:
        document = _with_moves(original.source, original.moves, record)
        for key, value in record.notes.items():
            if original.notes.get(key) != value:
                document = _with_key(document, key, spell_toml(value))
        for key, spelt in record.pins().items():
            if key == "checksum" or not original.is_pinned:
                document = _with_key(document, key, spelt)
        if read_document(document) == record:
            return document.text
    except RecordError:
        pass
    # A layout too unusual to edit is still not lost.
    old = "".join(f"# {line}\n" for line in original.source.text.splitlines())
    return f"{record}\n# This file held the following before the game went on.\n{old}"


def _with_moves(document: Document, old: Sequence[str], record: Record) -> Document:
    kept = 0
    while kept < min(len(old), len(record.moves)) and old[kept] == record.moves[kept]:
        kept += 1
    if kept == len(old) == len(record.moves):
        return document
    known, added = record.variant.numbers, write_moves(record.moves[kept:])
    written: Any = document.table.get("moves", "")
    if isinstance(written, list):
        return _with_list(document, _keep_first(kept, written, known), added.splitlines())
    lines = _keep_first(kept, written.split("\n"), known)
    text = "\n".join(line for line in lines if line is not None).rstrip(" \t")
    text += "\n" * bool(text and not text.endswith("\n")) + added
    spelt = tomli_w.dumps({"": text or "\n"}, multiline_strings=True).partition("= ")[2]
    return _with_key(document, "moves", spelt.rstrip("\n"))


def _keep_first(count: int, lines: list[str], known: Container[str]) -> list[str | None]:
    """Each line without the moves that come after the first `count`, or None if nothing is left."""
    kept: list[str | None] = []
    for line in lines:
        moves = split_moves(line, known)
        if len(moves) <= count:
            kept.append(line)
        else:
            comment = line[line.index("#") :] if "#" in line else ""
            kept.append(f"{'; '.join(moves[:count])}  {comment}".strip() or None)
        count = max(0, count - len(moves))
    return kept


def _with_list(document: Document, items: list[str | None], added: list[str]) -> Document:
    """Moves that are written as a list of strings, perhaps with comments between them."""
    start, end = document.span_of("moves") or (0, 0)
    text, outline = document.text, document.outline
    strings = list(re.finditer(r'("+)(\s*,)?', outline[start:end]))
    pieces, done = [], 0
    for found, old, item in zip(strings, document.table["moves"], items, strict=True):
        first, last = start + found.start(), start + found.end(1)
        spelt = text[first:last] if item == old else spell_toml(item) if item else ""
        pieces += [text[done:first], spelt + "," * bool(spelt and not found[2])]
        done = last
        if found[2] and not spelt:
            pieces.append(text[last : start + found.end() - 1])
            done = start + found.end()
    pieces.append(text[done : end - 1].rstrip())
    pieces += [f"\n  {spell_toml(line)}," for line in added]
    return Document(f"{''.join(pieces)}\n{text[end - 1 :]}", document.name)


def _with_key(document: Document, key: str, spelt: str) -> Document:
    """Set a key that stands above every table."""
    text = document.text
    if span := document.span_of(key):
        return Document(text[: span[0]] + spelt + text[span[1] :], document.name)
    end = document.end_of_top
    return Document(f"{text[:end]}\n{key} = {spelt}{text[end:] or chr(10)}", document.name)
