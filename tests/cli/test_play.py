"""`wartable play`, typed at."""

import os
import re
import shlex
import signal
import subprocess

import pytest

from tests.helpers import WARTABLE, played, run_wartable
from wartable import load_game
from wartable.engine import read_record

pytestmark = pytest.mark.slow

CITIES = "city a; city b; city c; city d"


def play(arguments, *lines, **variables):
    typed = "".join(f"{line}\n" for line in lines)
    done = run_wartable("play", *arguments, input=typed, env=os.environ | variables)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(
    ("arguments", "lines", "ending"),
    [
        (["icbm", "--set", "waves=1"], [CITIES, *["fire"] * 7], "You lose: too few cities"),
        (
            ["airships", "--set", "quiet_turns=4", "--bot", "random"],
            ["pass"] * 30,
            "A draw: nobody",
        ),
        (["nanobots", "--set", "turn_limit=2", "--bot", "easy"], ["steady; launch; end"], "A draw"),
    ],
)
def test_each_game_is_played_to_an_end_that_says_why(arguments, lines, ending):
    assert ending in play([*arguments, "--seed", 1], *lines)


def test_the_board_is_coloured_in_a_terminal():
    assert "\x1b[" in play(["icbm"], CITIES, FORCE_COLOR="1", TERM="xterm", NO_COLOR="")


def test_a_refusal_names_the_rule_and_play_goes_on():
    shown = play(["connect_four", "--seats", "human,human"], "drop 9", "help", "drop 1", "moves")
    assert re.search(r'"drop 9" is not a move of Connect Four: did you mean "drop \d"\?\n', shown)
    assert "save [FILE]" in shown
    assert "Red plays drop 1." in shown


def test_a_saved_game_resumes_where_it_was_left(tmp_path):
    path = tmp_path / "an evening.toml"
    play(["icbm", "--preset", "hard"], CITIES, f"save {path}", "aim b2", "quit")
    play([path], "aim c2; save")
    game = load_game(path)
    assert (game.variant.preset, game.moves[4:]) == ("hard", ["aim b2", "aim c2"])


def test_a_game_that_is_left_is_saved_unasked():
    path = shlex.split(re.search("Go on with: (.*)", play(["icbm"], "city c"))[1])[-1]
    assert load_game(path).moves == ["city c"]


def test_no_other_file_is_written_over(tmp_path):
    path = tmp_path / "notes.toml"
    path.write_text("mine")
    assert "exists already" in play(["icbm"], "city a", f"save {path}")
    assert path.read_text() == "mine"


def test_undo_stops_at_a_die():
    shown = play(["icbm", "--seed", 1], CITIES, "aim b2; undo; fire", "undo")
    assert "Took back aim b2." in shown
    assert "Undo stops at the last die or reveal." in shown


def test_real_dice_are_typed_in(tmp_path):
    path = tmp_path / "game.toml"
    play(["nanobots", "--real-dice", "--save", path, "--seats", "human,human"], "9", "d12 4")
    assert load_game(path).moves == ["d12 9", "d12 4"]


def test_a_bots_cargo_is_never_shown(tmp_path):
    path = tmp_path / "game.toml"
    screens = set()
    for roll in ("d6 1", "d6 2", "d6 3; crew atk"):
        played("airships", f"pass; item; {roll}", players=2).record().save(path)
        screens.add(play([path], "board", "hint"))
    assert len(screens) == 1


def test_a_curtain_falls_between_people_with_secrets():
    shown = play(["airships", "--set", "players=2", "--seats", "human,human"], "", "pass", "", "")
    assert shown.index("Press Enter to hide") < shown.index("Pass the keyboard to Blue")


def test_saving_keeps_the_comments_and_layout_of_a_file(tmp_path):
    path = tmp_path / "game.toml"
    typed = '# Friday\r\ngame = "ICBM Attack"\r\nmoves = """\r\n1. City A  # bold\r\n'
    path.write_bytes(f'{typed}"""\r\n\r\n[options]\r\nwaves=2 # short\r\n'.encode())
    play([path], "city b, city c.", "save")
    saved = path.read_bytes().decode()
    assert saved.startswith(f'{typed}city b; city c\r\n"""') and saved.endswith("=2 # short\r\n")


def test_a_bot_that_plays_on_for_a_person_is_noted(tmp_path):
    path = tmp_path / "game.toml"
    played("connect_four", "drop 1").record(players=["Ann", "Bob"]).save(path)
    play([path, "--bot", "random"], "save")
    assert (read_record(path).players, read_record(path).stand_ins) == (
        ["Ann", "Bob"],
        {2: "random"},
    )


@pytest.mark.parametrize("stop", [signal.SIGHUP, signal.SIGTERM])
def test_a_closed_terminal_loses_nothing(tmp_path, stop):
    ours, theirs = os.openpty()
    variables = os.environ | {"XDG_DATA_HOME": str(tmp_path), "NO_COLOR": "1"}
    ends = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen([*WARTABLE, "play", "icbm"], env=variables, **ends) as game:
        os.close(theirs)
        os.write(ours, b"city c\n")
        shown = b""
        while b"placed in column c" not in shown:
            shown += os.read(ours, 4096)
        game.send_signal(stop)
        os.close(ours)
    assert {tuple(load_game(path).moves) for path in tmp_path.rglob("*.toml")} == {("city c",)}


def test_quitting_where_nothing_can_be_written_asks_for_another_place(tmp_path):
    (tmp_path / "file").touch()
    nowhere, path = str(tmp_path / "file"), tmp_path / "game.toml"
    shown = play(["icbm"], "city c", "quit", f"{nowhere}/x.toml", path, XDG_DATA_HOME=nowhere)
    assert shown.count("The game is not saved") == 2
    assert load_game(path).moves == ["city c"]


def test_with_nobody_to_ask_the_game_is_saved_in_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.chdir(tmp_path)
    play(["icbm"], "city c", XDG_DATA_HOME=str(tmp_path / "file"))
    assert [load_game(path).moves for path in tmp_path.glob("icbm-*.toml")] == [["city c"]]
