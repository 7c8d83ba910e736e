"""Arguments that several commands share."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from wartable.engine import Entry, Game, Variant, WartableError, catalogue, find_entry, read_record
from wartable.engine.errors import quote
from wartable.engine.options import scalars
from wartable.engine.stream import MAX_SEED


def game_names(incomplete: str) -> list[str]:
    return [entry.name for entry in catalogue() if entry.name.startswith(incomplete)]


def check_seed(seed: int | None) -> int | None:
    """Typer's own `min` and `max` would print both bounds in the help."""
    if seed and abs(seed) > MAX_SEED:
        raise typer.BadParameter("a seed is a whole number of at most 63 bits")
    return seed


def _named_games(context: typer.Context) -> list[Entry]:
    typed = (context.params.get("game"), *context.args)
    return [entry for entry in catalogue() if entry.name in typed]


def _preset_names(context: typer.Context, incomplete: str) -> list[str]:
    names = [name for entry in _named_games(context) for name in entry.presets]
    return [name for name in names if name.startswith(incomplete)]


def _option_keys(context: typer.Context, incomplete: str) -> list[str]:
    declared = [option for entry in _named_games(context) for option in entry.options]
    keys = dict.fromkeys(f"{option.name}=" for option in (*declared, *scalars(declared)))
    return [key for key in keys if key.startswith(incomplete)]


GameName = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help="A game that `wartable games` lists.", autocompletion=game_names
    ),
]
PresetName = Annotated[
    str | None,
    typer.Option(
        "--preset", metavar="NAME", help="Start from this preset.", autocompletion=_preset_names
    ),
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="Change an option. Can be repeated.",
        autocompletion=_option_keys,
    ),
]
VariantFile = Annotated[
    Path | None,
    typer.Option("--variant", metavar="FILE", help="Take the preset and options from a file."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
Seed = Annotated[
    int,
    typer.Option("--seed", metavar="S", callback=check_seed, help="The same seed repeats the run."),
]


def read_settings(settings: list[str] | None) -> dict[str, str]:
    """The options that `--set` gives. Of two values for one key, the later holds."""
    changes = {}
    for setting in settings or []:
        key, equals, value = setting.partition("=")
        if not equals:
            raise WartableError(f"--set takes KEY=VALUE, and {quote(setting)} has no =")
        # In text of several lines, such as a map, the first line's indentation counts.
        changes[key.strip().lower()] = (value if "\n" in value else value.strip()).strip("\"'")
    return changes


def choose_variant(
    game: str, preset: str | None, settings: list[str] | None, file: Path | None
) -> Variant:
    """The variant that the flags describe: the preset, then the file's options, then `--set`."""
    entry = find_entry(game)
    changes = read_settings(settings)
    if file is None:
        return Variant.of(entry, preset, changes)
    record = read_record(file)
    if record.variant.entry is not entry:
        raise WartableError(f"{file} is a variant of {record.variant.entry.name}, not {entry.name}")
    return Variant.of(entry, preset or record.variant.preset, record.stated_options | changes)


def choose_position(
    game: str, preset: str | None, settings: list[str] | None, file: Path | None, start: Path | None
) -> Game:
    """The end of the record `start`, or else a new game, under the rules that the flags give."""
    if start and file:
        raise WartableError("a record names its own variant, so leave out --variant")
    rules = choose_variant(game, preset, settings, start or file)
    return Game.from_record(replace(read_record(start), variant=rules)) if start else Game(rules)


def print_json(value: object) -> None:
    print(json.dumps(value))
