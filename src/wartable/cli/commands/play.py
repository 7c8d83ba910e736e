"""`wartable play`"""

import secrets
from pathlib import Path
from typing import Annotated, TypeGuard

import typer

from wartable.bots import roster
from wartable.cli.flags import (
    PresetName,
    Settings,
    VariantFile,
    check_seed,
    choose_variant,
    game_names,
)
from wartable.engine import CHANCE, Game, Stream, WartableError, find_entry, read_record
from wartable.engine.bot import HUMAN
from wartable.engine.options import canonical


def command(
    game: Annotated[
        str,
        typer.Argument(
            metavar="GAME", help="A game, or a record to resume.", autocompletion=game_names
        ),
    ],
    preset: PresetName = None,
    settings: Settings = None,
    variant: VariantFile = None,
    bot: Annotated[
        str, typer.Option(metavar="NAME", help="Who plays the other seats, or `file.py:Class`.")
    ] = "medium",
    seats: Annotated[
        str | None,
        typer.Option(metavar="A,B", help="Who plays each seat: `human` or a bot."),
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play on from the end of this record.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep a record here, move by move.")
    ] = None,
    real_dice: Annotated[
        bool, typer.Option("--real-dice", help="Type in rolls made at a printed set.")
    ] = False,
    seed: Annotated[
        int | None,
        typer.Option(metavar="S", callback=check_seed, help="Repeat dice and bots."),
    ] = None,
) -> None:
    """Play in the terminal. Type `help` there for the notation and the commands.

    Examples: `wartable play icbm`, `wartable play airships --seats human,human,easy,easy`,
    `wartable play nanobots --bot easy --save evening.toml`, `wartable play evening.toml`
    """
    from wartable.bots.outside import load_bot
    from wartable.cli.autosave import Autosave
    from wartable.cli.terminal_game import TerminalGame

    named = game
    if game.lower().endswith(".toml") or (Path(game).is_file() and not game.isidentifier()):
        resume, named = Path(game), ""
    record = None
    if resume is None:
        position = Game(choose_variant(game, preset, settings, variant))
    else:
        if preset or settings or variant:
            raise WartableError("a record names its own variant: leave out the variant's flags")
        record = read_record(resume)
        if named and find_entry(named) is not record.variant.entry:
            raise WartableError(f"{resume} is a record of {record.variant.entry.name}, not {named}")
        position = Game.from_record(record)

    count = position.variant.seats
    names = [HUMAN] + [bot] * (count - 1)
    if seats is not None:
        names = [name.strip() for name in seats.split(",")]
    elif record and _ours(earlier := record.notes.get("seats"), position):
        names = earlier
    if len(names) != count:
        raise WartableError(f"--seats needs {count} names here, not {len(names)}")
    luck = secrets.randbits(62) if seed is None else seed
    bots = {
        seat: load_bot(position.variant.entry, name)(Stream(luck, 0, seat))
        for seat, name in enumerate(names, 1)
        if canonical(name) != HUMAN
    }
    dice = None if seed is None else Stream(seed, 0, CHANCE)
    TerminalGame(position, bots, dice, real_dice, Autosave(names, record, resume, save)).run()


def _ours(names: object, game: Game) -> TypeGuard[list[str]]:
    """Whether a record's seats can be taken up again. A file may never name code to load."""
    known = [HUMAN, *roster(game.variant.entry)]
    if not isinstance(names, list) or len(names) != game.variant.seats:
        return False
    return all(name in known for name in names)
