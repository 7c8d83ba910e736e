"""Writing a kit never loses a file of the user's, and never leaves half a kit."""

import json
from pathlib import Path

import pytest

from wartable.engine import WartableError
from wartable.printing.output.folder import manifest, write_kit

SAMPLE = Path(__file__).parents[1] / "samples" / "kit-1.json"


def kit(**files):
    named = {name.replace("_", "/"): content.encode() for name, content in files.items()}
    return named | {"kit.json": manifest({"game": "pig"}, named)}


OLD = kit(board="old board", rules="rules", stl_die="die", stl_pig="pig")
NEW = kit(board="new board", rules="rules", plates_red="red")


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def test_a_kit_takes_the_place_of_the_older_one_and_leaves_other_files(tmp_path):
    write_kit(OLD, tmp_path)
    (tmp_path / "notes").write_bytes(b"mine")
    assert write_kit(NEW, tmp_path) == []
    assert contents(tmp_path) == {**NEW, "notes": b"mine", "plates": False}


def test_an_edited_file_that_the_new_kit_does_not_need_stays_and_is_named(tmp_path):
    write_kit(OLD, tmp_path)
    (tmp_path / "stl/pig").write_bytes(b"my pig")
    assert write_kit(NEW, tmp_path) == ["stl/pig"]
    assert contents(tmp_path) == {**NEW, "stl/pig": b"my pig", "plates": False, "stl": False}


@pytest.mark.parametrize("earlier", [OLD, None])
@pytest.mark.parametrize("name", ["board", "kit.json"])
@pytest.mark.parametrize("content", [b"mine", b"[]", b'{"seal": 1, "files": {}}'])
def test_a_file_of_the_users_that_is_in_the_way_stops_everything(tmp_path, earlier, name, content):
    if earlier:
        write_kit(earlier, tmp_path)
    (tmp_path / name).write_bytes(content)
    before = contents(tmp_path)
    with pytest.raises(WartableError, match=f"{name}.*Nothing was written"):
        write_kit(NEW, tmp_path)
    assert contents(tmp_path) == before


def test_a_manifest_with_a_note_added_is_the_users(tmp_path):
    write_kit(OLD, tmp_path)
    (tmp_path / "kit.json").write_text(json.dumps(json.loads(OLD["kit.json"]) | {"mine": 1}))
    with pytest.raises(WartableError, match=r"kit\.json"):
        write_kit(NEW, tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_manifest_of_the_first_format_is_known_however_it_was_saved(tmp_path, encoding):
    write_kit(OLD, tmp_path)
    (tmp_path / "kit.json").write_text(SAMPLE.read_text("utf-8"), encoding, newline="\r\n")
    write_kit(NEW, tmp_path)
    assert contents(tmp_path) == {**NEW, "plates": False}


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    (tmp_path / "precious").write_bytes(b"x")
    (tmp_path / "kit").mkdir()
    reaching = {"../precious": b"x", str(tmp_path / "precious"): b"x"}
    (tmp_path / "kit/kit.json").write_bytes(manifest({}, reaching))
    write_kit(NEW, tmp_path / "kit")
    assert (tmp_path / "precious").exists()


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("method", ["write_bytes", "rename"])
@pytest.mark.parametrize("earlier", [OLD, None])
def test_a_failure_at_any_step_leaves_the_folder_as_it_was(
    tmp_path, monkeypatch, earlier, method, failure
):
    folder = tmp_path / "new" / "kit"
    if earlier:
        write_kit(earlier, folder)
    before, real = contents(tmp_path), getattr(Path, method)
    for fatal in range(3 if method == "write_bytes" else 7 if earlier else 4):
        calls = iter(range(99))

        def failing(path, argument, fatal=fatal, calls=calls):
            if next(calls) == fatal:
                raise failure
            return real(path, argument)

        monkeypatch.setattr(Path, method, failing)
        with pytest.raises(WartableError if isinstance(failure, OSError) else KeyboardInterrupt):
            write_kit(NEW, folder)
        assert contents(tmp_path) == before


@pytest.mark.parametrize(("file", "out"), [("kit", "kit"), ("kit", "kit/deep"), ("plates", ".")])
def test_a_file_where_a_folder_must_go_is_named_and_kept(tmp_path, file, out):
    (tmp_path / file).write_bytes(b"mine")
    with pytest.raises(WartableError, match="a file has that name"):
        write_kit(NEW, tmp_path / out)
    assert contents(tmp_path) == {file: b"mine"}
