"""Numbers and commands as a reader should see them."""

import re
import shlex
from collections.abc import Iterable, Sequence

from wartable.bots import LEVELS
from wartable.engine import Variant
from wartable.engine.catalogue import STANDARD
from wartable.engine.options import Value, spell_value
from wartable.engine.words import listed
from wartable.lab.running.batch import Batch
from wartable.lab.running.sample_size import Size
from wartable.lab.statistics.intervals import Estimate
from wartable.lab.statistics.measures import Measure

_COMMON_WORD = re.compile(
    r"(Win|Draws|Shared|First|Every|Games|Turns|Moves|Lead|Comebacks|Choices)\b"
)


def figures(
    measure: Measure, estimate: Estimate, signed: bool = False, like: Estimate | None = None
) -> tuple[str, str]:
    """A value and its interval, with as many decimals as its interval, or `like`'s, can bear."""
    scale, rounded = 100 if measure.is_rate else 1, like or estimate
    shown, width = estimate.scaled(scale), scale * (rounded.high - rounded.low)
    digits = 1 if width >= 0.4 else 2 if width >= 0.04 else 3
    signed = signed or measure.least < 0
    value, low, high = (
        f"{round(end, digits) + 0.0:{'+' if signed else ''},.{digits}f}".replace("-", "−")
        for end in (shown.value, shown.low, shown.high)
    )
    if signed:
        return value + (" points" if measure.is_rate else ""), f"{low} to {high}"
    unit = "%" if measure.is_rate else ""
    return value + unit, f"{low}–{high}{unit}"


def spell(measure: Measure, estimate: Estimate | None, signed: bool = False) -> str:
    """Such as "55.6% (55.3–55.9%)"."""
    return "{} ({})".format(*figures(measure, estimate, signed)) if estimate else "none"


def percent(rate: float) -> str:
    return f"{100 * rate:.3g}%"


def lower(label: str) -> str:
    """A measure's label inside a sentence. One that opens with a name keeps its capital."""
    return label[0].lower() + label[1:] if _COMMON_WORD.match(label) else label


def settings(options: Iterable[tuple[str, object]]) -> list[str]:
    return [f"{name}={spell_value(value)}" for name, value in options]


def changes(base: Variant, other: Variant) -> dict[str, Value]:
    return {name: value for name, value in other.options.items() if value != base.options[name]}


def name_changes(base: Variant, other: Variant) -> str:
    """Such as "hit=5, waves=2"."""
    return ", ".join(settings(changes(base, other).items()))


def command_line(verb: str, variant: Variant, *words: str | Sequence[str]) -> str:
    """The command that studies a variant, with further words."""
    line = ["wartable", verb, variant.entry.name]
    line += [] if variant.preset == STANDARD else ["--preset", variant.preset]
    line += [word for each in settings(variant.overrides.items()) for word in ("--set", each)]
    for each in words:
        line += [each] if isinstance(each, str) else each
    # Double quotes mean the same in every shell, cmd.exe among them.
    return " ".join(
        word if shlex.quote(word) == word else
        shlex.quote(word) if set(word) & set('"$`\\!') else f'"{word}"'
        for word in line
    )  # fmt: skip


def batch_flags(batch: Batch, size: Size, details: bool, measures: Sequence[str] = ()) -> list[str]:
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
