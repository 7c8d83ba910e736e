"""A game's rules in words and pictures, for one variant: the rule page and the printed rulebook.

A game's `rules.md` is Markdown (CommonMark with tables, no HTML) in a Jinja template. It opens
with one `#` heading. Every block quote is a Ruling of ours, which page and print set apart from
the designer's rules, so use block quotes for nothing else.

    # {{ title }}

    You have {{ markers | counted("marker") }} and hit on a {{ hit }} or more.
    {% if mirv %}
    A warhead over a city may split.
    {% endif %}

    > **Ruling.** Markers may be left unplaced.

    {{ diagram("aim", "Two markers on c2.", "city a; aim c2; aim c2", options={"cities": 1},
               around="b1 d3", rings="c2", arrows="c1>c2 b1>b2>c3", labels={"d2": "5-6"}) }}

    {{ options_table }}

    {{ credit }}

Each option is a variable, and so are `title`, `summary`, `credit`, `variant_label`, `seats`,
`endings`, `options_table` and `presets_table`. The game's `rule_text.variables` may add more. An
unknown name is an error.

`diagram(name, caption, moves)` plays the moves on the real rules and shows `view.svg()`. The
moves are played in the diagram's own `preset` and `options`, so that they are legal whatever
the reader's variant; a diagram that gives none of the three shows the reader's empty board.
`seat` is the viewer. `around` crops to spaces, and `rings`, `arrows` and `labels` are drawn on
them: these need an `art.layout` in the coordinates of the picture.

An `aid.md`, the printed one-page player aid, is written in the same way. It may also show a
symbol of the game's `art.svg` within a line or a table, as `{{ icon("icbm-city") }}`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial

from jinja2 import Environment, StrictUndefined, TemplateError
from markdown_it import MarkdownIt

from wartable.engine.display.diagrams import draw_diagram
from wartable.engine.display.pictures import read_art, symbol_picture
from wartable.engine.errors import WartableError, unknown
from wartable.engine.files.records import split_moves
from wartable.engine.files.textfiles import decode, tidy
from wartable.engine.game import Game
from wartable.engine.options import Value, ignored, spell_range, spell_value
from wartable.engine.variant import Variant
from wartable.engine.view import SPECTATOR
from wartable.engine.words import counted

_PLAIN_RULES = """\
# {{ title }}

{{ summary }} It is for {{ seats | counted("player") }}.

{{ diagram("start", "The start of a game.") }}

## How it ends

{% for reason in endings.values() %}
- {{ reason[:1] | upper }}{{ reason[1:] }}.
{% endfor %}
{% if options_table %}

## Options

{{ options_table }}
{% endif %}
{% if credit %}

## Credit

{{ credit }}
{% endif %}
"""


@dataclass(frozen=True)
class Rulebook:
    """Markdown that shows each figure as `![caption](name.svg)`, and the SVG of each `name`."""

    markdown: str
    figures: Mapping[str, str]


def markdown_reader() -> MarkdownIt:
    """For the Markdown of rule pages and aids, wherever it is shown."""
    return MarkdownIt("commonmark", {"html": False}).enable("table")


@lru_cache(maxsize=32)
def rulebook(variant: Variant) -> Rulebook:
    """The rules with this variant's numbers. Raises WartableError if `rules.md` is at fault."""
    return _render(variant, "rules.md")


def player_aid(variant: Variant) -> Rulebook:
    """The game's `aid.md`, or a plain summary, with this variant's numbers."""
    return _render(variant, "aid.md")


def _render(variant: Variant, file: str) -> Rulebook:
    entry = variant.entry
    source = entry.file(file)
    figures: dict[str, str] = {}
    templates = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    templates.filters["counted"] = counted
    names = {
        "title": entry.title,
        "summary": entry.summary,
        "credit": entry.credit,
        "variant_label": variant.label,
        "seats": variant.seats,
        "endings": entry.endings,
        "options_table": _options_table(variant),
        "presets_table": _presets_table(variant),
        "diagram": partial(_diagram, variant, figures),
        "icon": partial(_icon, variant, figures),
    }
    own = entry.hooks.rule_text.variables(variant.options)
    written = tidy(decode(source.read_bytes())) if source else _PLAIN_RULES
    try:
        template = templates.from_string(written)
        markdown = template.render({**variant.options, **own, **names})
    except (TemplateError, WartableError) as error:
        raise WartableError(f"the {file} of {entry.name} is at fault: {error}") from error
    return Rulebook(markdown.strip() + "\n", figures)


def _diagram(
    variant: Variant,
    figures: dict[str, str],
    name: str,
    caption: str,
    moves: str = "",
    *,
    preset: str | None = None,
    options: Mapping[str, object] | None = None,
    seat: int = SPECTATOR,
    around: str = "",
    rings: str = "",
    arrows: str = "",
    labels: Mapping[str, object] | None = None,
) -> str:
    if name in figures:
        raise WartableError(f"two diagrams are called {name}")
    if moves or preset or options:
        variant = Variant.of(variant.entry, preset, options)
    paths = [path.split(">") for path in arrows.split()]
    try:
        view = Game(variant, list(split_moves(moves))).view(seat)
        figures[name] = draw_diagram(view, around.split(), rings.split(), paths, labels)
    except WartableError as error:
        raise WartableError(f"in the diagram {name}, {error}") from error
    return f"![{' '.join(caption.split())}]({name}.svg)"


def _icon(variant: Variant, figures: dict[str, str], symbol: str) -> str:
    art = variant.entry.file("art.svg")
    if art is None or symbol not in read_art(art):
        raise WartableError(unknown("symbol", symbol, read_art(art) if art else ()))
    figures[symbol] = symbol_picture(art, symbol)
    return f"![]({symbol}.svg)"


def table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """In Markdown. It is empty if there are no rows."""
    cells = [[cell.replace("|", "\\|") for cell in row] for row in rows]
    heads = list(heads)
    lines = [heads, ["---"] * len(heads), *cells] if cells else []
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _options_table(variant: Variant) -> str:
    declared, values = variant.entry.options, variant.options
    unused = ignored(declared, values)
    rows = [
        (
            f"`{option.name}`",
            "not used" if option.name in unused else _in_a_cell(values[option.name]),
            spell_range(option, "`"),
            option.help,
        )
        for option in declared
    ]
    return table(("Option", "Here", "Range", "Meaning"), rows)


def _in_a_cell(value: Value) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "as pictured" if "\n" in str(value) else spell_value(value) or "none"


def _presets_table(variant: Variant) -> str:
    rows = [(f"`{name}`", preset.help) for name, preset in variant.entry.presets.items()]
    return table(("Preset", "What it is"), rows)
