"""The list of commands."""

from importlib import import_module, metadata
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from wartable.engine.building import BUILD

COMMANDS = (
    "serve",
    "backup",
    "play",
    "games",
    "replay",
    "hint",
    "solve",
    "audit",
    "simulate",
    "compare",
    "sweep",
    "tune",
    "playtests",
    "print",
    "check",
)
_OWN_FLAGS = ("--version", "--help", "--install-completion", "--show-completion")


def _with_bare_switches(parameters: list[Any]) -> list[Any]:
    """Typer's help puts `<bool>` after a switch, as if it took a value."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_switches(super().get_params(ctx))


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_switches(super().get_params(ctx))


app = typer.Typer(
    cls=_Group,
    rich_markup_mode="markdown",
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"wartable {metadata.version('wartable')} ({BUILD})")
        raise typer.Exit


@app.callback()
def wartable(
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
    """Play, study and print tabletop war games. With no command, opens the table as `serve` does.

    Examples: `wartable`, `wartable --lan`, `wartable play icbm`, `wartable simulate --help`
    """


def with_command(arguments: list[str]) -> list[str]:
    """The arguments, with `serve` in front if they are none or start with a flag of that one."""
    first = arguments[0].partition("=")[0] if arguments else "--"
    if first.startswith("--") and first not in _OWN_FLAGS:
        return ["serve", *arguments]
    return arguments


for _name in COMMANDS:
    app.command(_name, cls=_Command)(import_module(f"wartable.cli.commands.{_name}").command)
