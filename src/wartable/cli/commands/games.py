"""`wartable games`"""

from typing import Annotated, Any

import typer

from wartable.bots import levels, roster
from wartable.cli.flags import AsJson, game_names, print_json
from wartable.engine import Entry, Numbers, catalogue, find_entry
from wartable.engine.options import describe_option, spell_range, spell_value
from wartable.engine.words import listed


def command(
    game: Annotated[
        str | None,
        typer.Argument(metavar="[GAME]", help="Describe this game.", autocompletion=game_names),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the installed games, or one game's options, presets and bots.

    Examples: `wartable games`, `wartable games icbm`
    """
    if as_json:
        print_json(_facts(find_entry(game)) if game else {"games": [*map(_facts, catalogue())]})
    elif game:
        _describe(find_entry(game))
    else:
        rows = [(entry.name, entry.title, entry.summary) for entry in catalogue()]
        _print_table(("game", "title", "in short"), rows)


def _facts(entry: Entry) -> dict[str, Any]:
    return {
        "name": entry.name,
        "title": entry.title,
        "options": [describe_option(option) for option in entry.options],
        "presets": {name: dict(preset.options) for name, preset in entry.presets.items()},
        "bots": list(roster(entry)),
        "levels": levels(entry),
    }


def _describe(entry: Entry) -> None:
    print(f"{entry.title}. {entry.summary}\n")
    options = []
    for option in entry.options:
        meaning = option.help
        if isinstance(option, Numbers):
            meaning += f" Set one as {option.name}.NAME, for {listed(option.entries)}."
        options.append((option.name, spell_range(option), spell_value(option.default), meaning))
    if options:
        _print_table(("option", "values", "default", "meaning"), options)
    presets = [
        (name, " ".join(f"{k}={spell_value(v)}" for k, v in preset.options.items()), preset.help)
        for name, preset in entry.presets.items()
    ]
    _print_table(("preset", "sets", "meaning"), presets)
    print(f"Bots: {', '.join(roster(entry))}\n{entry.credit}".rstrip())


def _print_table(headings: tuple[str, ...], rows: list[Any]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(*headings, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.columns[0].style, table.columns[0].no_wrap = "bold", True
    for row in rows:
        table.add_row(*row)
    Console(highlight=False, markup=False, emoji=False).print(table, "")
