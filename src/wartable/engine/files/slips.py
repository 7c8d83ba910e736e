"""Finds what a record's author meant as part of the game, but wrote where it is only a note.

Any key may be a note, so a slip would silently give another game. A misspelt key of the record's
own and an option above `[options]` are refused. Anything less certain gets a warning that says
what to write, and the file is read as it stands.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from wartable.engine.errors import OptionError, nearest, quote
from wartable.engine.files.lenient_toml import Document, spell_toml
from wartable.engine.files.move_lists import moves_by_line
from wartable.engine.options import Number, Option, canonical, scalars
from wartable.engine.variant import Variant

_SHAPES: dict[str, tuple[type, ...]] = {
    "format": (int,),
    "game": (str,),
    "preset": (str,),
    "moves": (str, list),
    "options": (dict,),
}
_PLAIN_NOTES = re.compile(
    r"(players?|seats?|bots?|opponents?|stand_ins|winners?|result|ending|dice|notes?|comments?"
    r"|title|name|author|present|movies|opinions|date|place|event|match|start|hints|coached)"
)
_WORDS_FOR_PRESET = re.compile("variant|variation|mode|difficulty|level|rules|ruleset|scenario")
_SETTING = re.compile(r"(?<![\w.-])([a-z][\w.-]{0,40}) ?[=:] ?([\w-]{1,40})")
_HASH_NUMBER = re.compile(r"# ?[0-9]{1,6}[.:)]? ([^#;\"'\\\n]{1,80})")
_MOST_NOTES_READ = 300
_MOST_CHARACTERS_READ = 400


def refuse_misspelt_keys(document: Document, notes: Mapping[str, Any], presets: list[str]) -> None:
    """Refuse a slip such as `presett`, if it holds what that key would hold."""
    missing = [key for key in _SHAPES if key not in document.table]
    for key, value in notes.items():
        meant = nearest(key, missing, cutoff=0.79 if "game" in document.table else 0.7)
        if meant is None or not isinstance(value, _SHAPES[meant]):
            continue
        names_preset = meant == "preset" and nearest(canonical(str(value)), presets, 0.75)
        if names_preset or not _PLAIN_NOTES.fullmatch(key) or meant == "game":
            message = f'unknown key {quote(key)}: did you mean "{meant}"?'
            raise document.fault(document.line_of(key), message)


def refuse_stray_options(document: Document, notes: Mapping[str, Any], variant: Variant) -> None:
    """Refuse an option above `[options]` that would have changed the game."""
    for option in variant.entry.options:
        if option.name in notes and _would_change(option, notes[option.name], variant):
            message = f"{option.name} is an option: put it below a line that says [options]"
            raise document.fault(document.line_of(option.name), message)


def find_doubts(document: Document, notes: Mapping[str, Any], variant: Variant) -> Iterator[str]:
    """A warning for each note or comment that looks like a rule or a move."""
    for table, key, value in islice(_walk(notes, ""), _MOST_NOTES_READ):
        if doubt := _doubt(table, key, value, variant):
            yield f"{document.place(document.line_of(key))}: {doubt}"
    for found in islice(_HASH_NUMBER.finditer(document.text), _MOST_NOTES_READ):
        if _holds_moves(found[1], variant) and _opens_its_move(document.text, found.start()):
            yield (
                f"{document.place(document.line_at(found.start()))}: # starts a comment, so "
                f"{quote(found[0].strip())} in moves is not played: number moves as 1. and 2."
            )
            return


def _opens_its_move(text: str, offset: int) -> bool:
    """Whether nothing but an opening quote or a separator stands before this place on its line."""
    before = text[text.rfind("\n", 0, offset) + 1 : offset].rstrip()
    return not before or before[-1] in "\"';,"


def _walk(notes: Mapping[str, Any], table: str) -> Iterator[tuple[str, str, Any]]:
    """Every key at any depth, with the name of the table that it stands in."""
    for key, value in notes.items():
        yield table, key, value
        for inner in value if isinstance(value, list) else [value]:
            if isinstance(inner, dict):
                yield from _walk(inner, f"{table}.{key}" if table else key)


def _doubt(table: str, key: str, value: Any, variant: Variant) -> str | None:
    name = re.sub("[ -]", "_", canonical(key[:100]))
    place = f"{quote(key)} stands below [{quote(table)[1:-1]}], where it" if table else quote(key)
    ignored = f"{place} is only a note"
    above = " above the first [table]" if table else ""
    if option := _option_meant(name, value, variant):
        line = f"{option.name} = {_shortly(value)}"
        return f"{ignored}: to change the rules, write {line} below a line that says [options]"
    if _PLAIN_NOTES.fullmatch(name):
        return None
    if preset := _preset_meant(name, value, variant, nested=bool(table)):
        return f'{ignored}: to choose a preset, write preset = "{preset}"{above}'
    parts = value[:20] if isinstance(value, list) else [value]
    text = "\n".join(part for part in parts if isinstance(part, str))[:_MOST_CHARACTERS_READ]
    if name == "moves" or _holds_moves(text, variant):
        return f'{ignored}, and is not played: write every move in moves = """..."""{above}'
    for word, setting in _SETTING.findall(canonical(text)):
        if (option := _option_meant(word, setting, variant)) and option.name == word:
            return f"{ignored}: to change the rules, set {word} below a line that says [options]"
    return None


def _option_meant(name: str, value: Any, variant: Variant) -> Option | None:
    declared = variant.entry.options
    options = {option.name: option for option in (*declared, *scalars(declared))}
    if name in options:
        meant: str | None = name
    elif _PLAIN_NOTES.fullmatch(name) and not isinstance(value, int):
        return None
    else:
        words = name.split("_")
        parts = (other for other in options if name in other.split("_") or other in words)
        meant = nearest(name, options, 0.75) or next(parts, None)
    if meant and _would_change(options[meant], value, variant):
        # Every word is a good value for an option that takes text, so there the name must fit.
        is_free_text = isinstance(value, str) and not isinstance(options[meant], Number)
        return options[meant] if not is_free_text or nearest(name, [meant], 0.75) else None
    return None


def _preset_meant(name: str, value: Any, variant: Variant, nested: bool) -> str | None:
    others = [preset for preset in variant.entry.presets if preset != variant.preset]
    if value is True:
        return name if name in others else None
    if not isinstance(value, str) or canonical(value) == variant.preset:
        return None
    if _WORDS_FOR_PRESET.fullmatch(name) or nearest(name, ["preset"], 0.75):
        return nearest(canonical(value), others, 0.6)
    return canonical(value) if canonical(value) in others and not nested else None


def _holds_moves(text: str, variant: Variant) -> bool:
    moves = [move for _, move in moves_by_line(text, variant.numbers)]
    return 2 * sum(move in variant.numbers for move in moves) > len(moves)


def _would_change(option: Option, value: Any, variant: Variant) -> bool:
    try:
        return option.read(value) != variant.options[option.name]
    except OptionError:
        return type(value) is type(variant.options[option.name])


def _shortly(value: Any) -> str:
    try:
        spelt = spell_toml(value)
    except ValueError:  # a number with too many digits to spell
        return "..."
    return spelt if len(spelt) <= 40 and spelt.isprintable() else "..."
