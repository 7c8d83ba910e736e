"""What a record keeps so that a later change of a preset or a rule cannot pass unseen.

`preset_values` holds the value that each option had in the preset, and the record is played by
those. `checksum` sums up the position that the moves led to. It also sums up the options and the
moves, so that a record which somebody has edited is not mistaken for a change in the rules.
"""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from wartable.engine.catalogue import STANDARD, Entry
from wartable.engine.errors import OptionError, quote
from wartable.engine.options import Options, Value, canonical, spell_value
from wartable.engine.state import State
from wartable.engine.variant import Variant


class Checksum(NamedTuple):
    """How many moves were played, and digests of what was played and of where it led."""

    moves: int
    cause: int
    effect: int

    @classmethod
    def of(cls, variant: Variant, moves: Sequence[str], state: State) -> "Checksum":
        position = [state.to_move, state.winners, state.ending, state.snapshot()]
        return cls(len(moves), _digest_of_play(variant, moves), _digest(position))

    def covers(self, variant: Variant, moves: Sequence[str]) -> bool:
        """Whether these are the options that were saved, and the moves begin as they did."""
        return self.cause == _digest_of_play(variant, moves[: self.moves])

    @classmethod
    def read(cls, text: object) -> "Checksum | None":
        found = re.fullmatch("([0-9]{1,9})-([0-9a-f]{8})-([0-9a-f]{8})", canonical(str(text)))
        return cls(int(found[1]), int(found[2], 16), int(found[3], 16)) if found else None

    def __str__(self) -> str:
        return f"{self.moves}-{self.cause:08x}-{self.effect:08x}"


def _digest_of_play(variant: Variant, moves: Sequence[str]) -> int:
    # Options at their defaults are left out, so that a new option changes no checksum.
    usual = {option.name: option.default for option in variant.entry.options}
    return _digest([{k: v for k, v in variant.options.items() if v != usual[k]}, moves])


def _digest(value: object) -> int:
    plain = json.loads(json.dumps(value, default=str))  # with keys of one type, which can be sorted
    return crc32(json.dumps(plain, sort_keys=True).encode())


def preset_values(variant: Variant) -> dict[str, Value]:
    """The value that the variant's preset gives each option today."""
    return dict(Variant.of(variant.entry, variant.preset).options)


def restore_preset(
    entry: Entry, preset: str, stored: Mapping[str, Any]
) -> tuple[str, dict[str, Value], str]:
    """Today's preset to start from, the stored values that differ from it, and a warning or "".

    An option that is newer than the record gets its default, which is the rule as it was.
    """
    try:
        then = Options(entry.options, stored)
    except OptionError as error:
        message = f"preset_values no longer fit the rules of {entry.title}: {error}"
        raise OptionError(message, "preset_values") from None
    today = Variant.of(entry, preset if preset in entry.presets else STANDARD)
    changed = {name: value for name, value in then.items() if value != today.options[name]}
    if preset != today.preset:
        news = "no longer exists"
    elif changed:
        shown = (
            f"{name} is now {quote(spell_value(today.options[name]))}, "
            f"not {quote(spell_value(value))}"
            for name, value in changed.items()
        )
        news = f"has changed ({'; '.join(shown)})"
    else:
        return preset, {}, ""
    warning = f"the preset {quote(preset)} {news}, so the file's own preset_values are used"
    return today.preset, changed, warning
