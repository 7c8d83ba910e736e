"""The list of commands."""

from importlib import import_module, metadata
from importlib.util import find_spec
from typing import Annotated

import typer

from wartable.engine.building import BUILD

COMMANDS = (
    "serve",
    "play",
    "games",
    "replay",
    "hint",
    "solve",
    "simulate",
    "compare",
    "sweep",
    "tune",
    "print",
    "check",
)

app = typer.Typer(
    rich_markup_mode="markdown",
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"wartable {metadata.version('wartable')} ({BUILD})")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def wartable(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_show_version,
            is_eager=True,
            help="Show the version, and whether the rules run compiled or interpreted.",
        ),
    ] = False,
) -> None:
    """Play, study and print tabletop war games. With no command, opens the table in a browser."""
    if context.invoked_subcommand is None:
        app(["serve"], prog_name="wartable")


for _name in COMMANDS:
    if find_spec(f"wartable.cli.{_name}"):
        app.command(_name)(import_module(f"wartable.cli.{_name}").command)
