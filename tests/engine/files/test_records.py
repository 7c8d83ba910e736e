"""Records and variant files, as we write them and as people save them."""

import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wartable
from tests.helpers import played
from wartable import WartableError
from wartable.engine import Game, RecordError, parse_record, read_record
from wartable.engine.files.records import MAX_BYTES, MAX_MOVES
from wartable.engine.files.textfiles import write_whole

SAMPLES = Path(__file__).parents[2] / "samples"
CLEAN = (SAMPLES / "record-1.toml").read_text("utf-8")


def refusal(text):
    with pytest.raises(WartableError) as raised:
        Game.from_record(parse_record(text, "f.toml"))
    return str(raised.value)


def test_a_record_of_format_1_opens_whole():
    record = read_record(SAMPLES / "record-1.toml")
    assert (record.variant.label, len(record.moves)) == ("hard, waves=2, mirv=false", 15)
    assert list(record.notes) == ["players", "date"]
    warheads = Game.from_record(record).position()["state"]["warheads"]
    assert warheads == {"a2": 1, "b2": 1, "c2": 1, "d2": 1, "e2": 1, "f2": 1}


def test_a_variant_file_of_format_1_opens_whole():
    game = wartable.load_game(SAMPLES / "variant-1.toml")
    assert game.variant.label == "skirmish, ships=8, core=attrition, emp_pierces=false"
    assert game.moves == []


def test_a_record_survives_being_written_and_read(tmp_path):
    record = read_record(SAMPLES / "record-1.toml")
    record.save(tmp_path / "again.toml")
    assert read_record(tmp_path / "again.toml") == record


@given(st.text(st.characters(categories=["L", "N", "P", "S"]) | st.sampled_from(' "\\\n#')))
@settings(max_examples=40)
def test_a_players_name_stays_text(name):
    record = played("connect_four", "drop 4").record(players=[name, "b"])
    assert parse_record(str(record)) == record


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("then", "déjà").encode("cp1252"),
        CLEAN.upper().replace("DEFENDER", "Defender"),
        CLEAN.replace("\n", "  \n\n\t"),
        CLEAN.replace("city a", " City \t A ;; ").replace('"hard"', '" Hard "'),
        CLEAN.replace(" = ", "\N{NO-BREAK SPACE}= "),
        CLEAN.replace("= 2\n", '= "2"\n').replace("= 1", '= "1"').replace("false", '"no"'),
        CLEAN.replace("icbm", "\N{FULLWIDTH LATIN SMALL LETTER I}cbm"),
        f"```toml\n{CLEAN}```\n",
    ],
    ids=lambda saved: "",
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert parse_record(saved) == parse_record(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ('"icbm"', "“icbm”", 'line 2: “ is a curly quote; type a straight "'),
        ('"icbm"', '"icbm”', "line 2: this line has a curly quote"),
        ('"icbm"', "icbm", 'line 2: a word needs quotes: write game = "icbm"'),
        ('"icbm"', '"icmb"', 'line 2: unknown game "icmb": did you mean "icbm"?'),
        ('"hard"', '"hrad"', 'line 3: unknown preset "hrad": did you mean "hard"?'),
        ("preset", "presett", 'line 3: unknown key "presett": did you mean "preset"?'),
        ("waves", "wavs", 'line 13: unknown option "wavs": did you mean "waves"?'),
        ("waves = 2", "waves = 13", "line 13: waves must be from 1 to 12, not 13"),
        ("waves = 2", "waves = 2.5", "line 13: waves must be a whole number"),
        ("waves = 2", "cities = 3", "line 13: must_survive is 4, which is more than cities (3)"),
        ("waves = 2", "waves = 2\nWaves = 1", "is set twice"),
        ("[options]", "", "line 13: waves is an option: put it below"),
        ("format = 1", 'mirv = "yes"', "line 1: mirv is an option: put it below"),
        ("format = 1", 'rows = "6"', "line 1: rows is an option: put it below"),
        ("format = 1", "format = 2", "line 1: format 2 is newer than this Wartable reads"),
        ("aim b2", "aim b9", 'line 6: move 6 ("aim b9")'),
        ("fire", "fier", 'did you mean "fire"?'),
    ],
)
def test_a_fault_gets_its_line_and_a_suggestion(clean, typed, message):
    assert message in refusal(CLEAN.replace(clean, typed))


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: CLEAN + "#" * MAX_BYTES, "larger than 4 MB"),
        (lambda: f'game = "icbm"\nmoves = "{"x;" * (MAX_MOVES + 1)}"', "more than 250,000 moves"),
        (lambda: "a = " + "[" * 5_000, "nested more than 16 deep"),
        (lambda: "a." * 5_000 + "a = 1", "nested more than 16 deep"),
        (lambda: "a = [" + "1," * 60_000 + "]", "100,000 characters"),
        (lambda: CLEAN + "#\n" * 100_000, "100,000 strings and comments"),
        (lambda: "a = " + "9" * 9_000, "too many digits"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
    ],
)
def test_past_a_limit_the_file_is_refused_by_name(make, limit):
    assert limit in refusal(make())


@pytest.mark.parametrize("name", ["missing.toml", "."])
def test_a_file_that_cannot_be_read_is_named(tmp_path, name):
    with pytest.raises(RecordError, match="cannot read"):
        read_record(tmp_path / name)


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.toml"
    path.write_text(CLEAN)
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(WartableError, match="No space left"):
        played("connect_four").record().save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == [CLEAN]


def test_on_macos_a_save_reaches_the_drive_itself(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", lambda _, command: asked.append(command))
    write_whole(tmp_path / "game.toml", CLEAN)
    assert asked == [51, 51]  # the file, then the folder that names it


def test_saving_keeps_a_files_permissions_and_replaces_no_pipe(tmp_path):
    private, pipe = tmp_path / "game.toml", tmp_path / "pipe"
    private.touch(0o600)
    os.mkfifo(pipe)
    played("connect_four").record().save(private)
    with pytest.raises(WartableError, match="not an ordinary file"):
        played("connect_four").record().save(pipe)
    assert (private.stat().st_mode & 0o777, pipe.is_fifo()) == (0o600, True)
