"""The command is at home in a shell: help, completion, colour and encodings."""

import os
import re
import shlex
import subprocess
import sys

import pytest
import typer.main
from typer.testing import CliRunner

from tests.helpers import WARTABLE, run_wartable
from wartable.cli.app import app

COMMANDS = typer.main.get_command(app).commands
COLOUR = re.compile(r"\x1b\[(\d+;)*([349][0-8]|10[0-7])(;\d+)*m")
COLOURFUL = [
    ["--help"],
    ["play", "icbm", "--seed", "1"],
    ["simulate", "icbm", "--bots", "random", "--games", "20", "--jobs", "1"],
]


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_whose_flags_exist(name):
    shown = CliRunner().invoke(app, [name, "--help"]).output
    assert re.search(rf"Examples?:.*wartable\s+{name}", shown, re.DOTALL)
    command = COMMANDS[name]
    flags = {flag for option in command.params for flag in option.opts + option.secondary_opts}
    for example in re.findall(rf"`wartable {name} ([^`]*)`", command.help):
        assert {word for word in shlex.split(example) if word.startswith("--")} <= flags


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("wartable sim", ["simulate"]),
        ("wartable play na", ["nanobots"]),
        ("wartable simulate icbm --prese", ["--preset"]),
        ("wartable simulate icbm --preset h", ["hard"]),
        ("wartable simulate icbm --set wav", ["waves="]),
    ],
)
def test_the_shell_completes_commands_games_flags_presets_and_options(typed, offered):
    asked = {
        "_WARTABLE_COMPLETE": "complete_bash",
        "COMP_WORDS": typed,
        "COMP_CWORD": str(typed.count(" ")),
    }
    assert run_wartable(env=os.environ | asked).stdout.split() == offered


@pytest.mark.slow
@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell"])
def test_each_shell_has_a_completion_script(shell):
    done = run_wartable(env=os.environ | {"_WARTABLE_COMPLETE": f"source_{shell}"})
    assert "_WARTABLE_COMPLETE" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("arguments", COLOURFUL, ids=lambda arguments: arguments[0])
def test_no_color_takes_the_colour_away(arguments, tmp_path):
    def printed(no_color):
        terminal = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm-256color", "NO_COLOR": no_color}
        done = run_wartable(*arguments, env=terminal, input="city a\nquit\n", cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    assert COLOUR.search(printed(""))
    assert not COLOUR.search(printed("1"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [*COLOURFUL, ["games", "nanobots"], ["play", "nanobots"], ["play", "airships"]],
    ids=" ".join,
)
def test_an_old_console_is_shown_no_question_marks(arguments, tmp_path):
    """Code page 437 is what a Windows console starts with."""
    done = subprocess.run(
        [*WARTABLE, *arguments],
        env=os.environ | {"PYTHONIOENCODING": "cp437", "PYTHONWARNDEFAULTENCODING": "1"},
        input=b"quit\n",
        cwd=tmp_path,
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr
    assert not re.search(rb"(?m)^\? |\?\w|\?\?", done.stdout), done.stdout.decode("cp437")
    assert not re.search(rb"wartable.*EncodingWarning", done.stderr)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("absent", "module"), [("pettingzoo", "wartable.rl"), ("pyspiel", "wartable.rl.spiel")]
)
def test_a_missing_extra_says_what_to_install(absent, module):
    script = f"import sys; sys.modules['{absent}'] = None; import {module}"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert re.search(r"pip install .*\[rl\]", done.stderr.splitlines()[-1])
