"""`wartable print` as a user runs it, and the kit as the table serves it."""

import json
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.helpers import run_wartable
from tests.printing.kits import GAMES, kit_of, ordered
from wartable.engine import Variant, WartableError
from wartable.printing.making import kit_zip, trophy_pdf
from wartable.printing.order import read_bed, read_length


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_another_process_writes_the_same_bytes_and_reports_them(game, tmp_path):
    done = run_wartable("print", game, "--out", tmp_path / "my kit é", "--json")
    told, kit = json.loads(done.stdout), kit_of(ordered(game))
    assert told["files"] == list(kit.files) and told["parts"] == kit.facts["parts"]
    assert all((tmp_path / "my kit é" / name).read_bytes() == kit.files[name] for name in kit.files)
    assert "Setting the rulebook" in done.stderr


@pytest.mark.slow
def test_kits_of_two_games_share_a_folder_and_a_smaller_kit_leaves_nothing_stale(tmp_path):
    for arguments in (["icbm"], ["airships", "--only", "3D"], ["icbm", "--only", "paper"]):
        assert "Start with" in run_wartable("print", *arguments, "--out", tmp_path).stdout
    assert {path.name.split("-")[0] for path in tmp_path.glob("*/*")} == {"airships"}
    assert (tmp_path / "icbm-board.pdf").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("connect_four", "Connect Four has no kit to print; these games have one: airships"),
        ("nanobots --bed 100", "too small for the megashield"),
        ("icbm --winner Ann", "ICBM Attack has no trophy"),
        ("icbm --paper a5", 'unknown paper "a5"'),
        ("nanobots --ball 0", "from 6 to 20 mm, not 0"),
        ("icbm --clearance nan", "--clearance takes a length"),
    ],
)
def test_an_impossible_request_gets_one_message_and_writes_nothing(arguments, cause, tmp_path):
    done = run_wartable("print", *arguments.split(), "--out", tmp_path / "kit")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_the_command_line_starts_without_the_libraries_that_print():
    heavy = "{'typst', 'manifold3d', 'numpy', 'PIL'}"
    code = f"import sys, wartable.cli.commands.print; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.slow
def test_the_zip_holds_the_same_kit():
    archive = ZipFile(BytesIO(kit_zip(Variant.of("icbm"), "A4")))
    assert {name: archive.read(name) for name in archive.namelist()} == kit_of(
        ordered("icbm")
    ).files
    assert {member.date_time[0] for member in archive.infolist()} == {1980}


def test_only_a_game_with_a_trophy_gives_one():
    with pytest.raises(WartableError, match="these games have one: airships"):
        trophy_pdf(Variant.of("nanobots"), "Ann")


def test_lengths_are_read_as_people_type_them():
    assert {read_length(typed, "") for typed in ("9.5", "9,5", " 9.50 MM ", "9.5mm")} == {9.5}
    assert {read_bed(typed) for typed in ("250x210", "250 X 210 mm", "250×210")} == {(250, 210)}
    assert read_bed("220") == (220, 220)


@pytest.mark.parametrize("typed", ["", "wide", "250x", "1x2x3", "1,000", "18cm", "inf"])
def test_a_bed_that_is_no_size_is_refused(typed):
    with pytest.raises(WartableError, match="--bed takes"):
        read_bed(typed)
