"""Variants, players and commands as a reader should see them."""

import shlex
from collections.abc import Iterable, Sequence

from wartable.bots import LEVELS
from wartable.engine import Variant
from wartable.engine.catalogue import STANDARD
from wartable.engine.options import Numbers, Value, spell_value
from wartable.engine.words import listed, printable
from wartable.lab.running.batch import Batch
from wartable.lab.studies.sample_size import SampleSize


def settings(options: Iterable[tuple[str, object]]) -> list[str]:
    return [f"{name}={spell_value(value)}" for name, value in options]


def changes(base: Variant, other: Variant) -> dict[str, Value]:
    """What `other` sets differently, with each entry of a list under its dotted name."""
    names = [
        part.name
        for option in base.entry.options
        for part in (option.parts() if isinstance(option, Numbers) else [option])
    ]
    return {
        name: other.options[name] for name in names if other.options[name] != base.options[name]
    }


def name_changes(base: Variant, other: Variant) -> str:
    """Such as "hit=5, waves=2". Text of several lines is only named."""
    return ", ".join(
        f"another {name}" if "\n" in str(value) else f"{name}={spell_value(value)}"
        for name, value in changes(base, other).items()
    )


def command_line(verb: str, variant: Variant, *words: str | Sequence[str]) -> str:
    """The command that studies a variant, with further words."""
    line = ["wartable", verb, variant.entry.name]
    line += [] if variant.preset == STANDARD else ["--preset", variant.preset]
    line += [word for each in settings(variant.changes.items()) for word in ("--set", each)]
    for each in words:
        line += [each] if isinstance(each, str) else each
    line = ["\n".join(map(printable, word.split("\n"))) for word in line]  # A map keeps its lines.
    # Double quotes mean the same in every shell, cmd.exe among them.
    return " ".join(
        word if shlex.quote(word) == word else
        shlex.quote(word) if set(word) & set('"$`\\!') else f'"{word}"'
        for word in line
    )  # fmt: skip


def batch_flags(
    batch: Batch, size: SampleSize, details: bool, measures: Sequence[str] = ()
) -> list[str]:
    given = zip(batch.bots, batch.names, strict=True)
    bots = ",".join(bot if isinstance(bot, str) else name for bot, name in given)
    flags = ["--bots", bots, *size.flags, "--seed", str(batch.seed), *["--details"] * details]
    return flags + [word for name in measures for word in ("--measure", name)]


def describe_players(batch: Batch) -> str:
    """The end of a sentence that opens with a number of games."""
    names = list(dict.fromkeys(batch.names))
    if len(names) > 1:
        who = f"between the bots {listed(batch.names)}, with seats rotated"
    elif batch.variant.seats == 1:
        who = f"by the {names[0]} bot"
    else:
        who = f"between {names[0]} bots"
    start = f", from the position after move {len(batch.opening)}" if batch.opening else ""
    careless = ", which play nothing like people" if names == [LEVELS[0]] else ""
    return f"{who}{start}, on seed {batch.seed}. The findings hold for these bots{careless}."
