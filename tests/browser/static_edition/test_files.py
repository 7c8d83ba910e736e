"""The folder that `./run site` writes."""

import json
import re
import subprocess
import sys
import zipfile

import pytest

from tools.dev.environments import ROOT
from tools.site.site import measure
from tools.site.toolchain import LIBRARIES

pytestmark = pytest.mark.slow


def test_it_is_small_enough_for_itch_io(site):
    files, size = measure(site)
    assert files <= 500 and size <= 20_000_000


def test_it_has_the_licence_of_everything_that_it_bundles(site):
    text = (site / "licences.txt").read_text("utf-8")
    titles = " ".join(re.findall(r"={80,}\n(.*)\n=", text)).lower().replace("_", "-")
    libraries = [path.name.partition("-")[0] for path in LIBRARIES.glob("*.dist-info")]
    assert "fastapi" in libraries
    for name in (*libraries, "pyodide", "cpython", "preact", "htm", "inter"):
        assert name.lower().replace("_", "-") in titles
    assert "Attribution-NonCommercial" in text


def test_it_has_each_games_paper_kit(site):
    kits = sorted(site.glob("bundles/*.zip"))
    assert len(kits) == 6
    for kit in kits:
        with zipfile.ZipFile(kit) as archive:
            assert any(name.endswith(".pdf") for name in archive.namelist())


def test_its_manifest_names_icons_that_are_there(site):
    manifest = json.loads((site / "manifest.webmanifest").read_text("utf-8"))
    for icon in manifest["icons"]:
        header = (site / icon["src"]).read_bytes()[16:24]
        assert icon["sizes"] == f"{int.from_bytes(header[:4])}x{int.from_bytes(header[4:])}"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--out", "mine"], "index.html is in the way"),
        (["--out", "mine/index.html"], "is a file"),
        (["--out", "new", "--with", "mine"], "pyproject.toml: No such file"),
    ],
)
def test_a_bad_folder_is_refused_and_left_as_it_is(tmp_path, monkeypatch, arguments, words):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "index.html").write_text("My page")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    command = [sys.executable, "-m", "tools.site.site", *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode and words in done.stderr and "Traceback" not in done.stderr
    assert [path.read_text() for path in tmp_path.rglob("*.*")] == ["My page"]
