"""The manual's examples work, and its links lead somewhere. `tests/reader.py` says what is run."""

import re
import subprocess
from urllib.parse import unquote

import pytest

from tests.install.sandbox import Sandbox
from tools.dev.environments import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def follow(page, tmp_path):
    sandbox = Sandbox(tmp_path)
    (sandbox.packages / "tests.pth").write_text(str(ROOT), encoding="utf-8")
    return subprocess.run(
        [sandbox.python, "-m", "tests.reader", page],
        cwd=sandbox.folder,
        env=sandbox.variables,
        input="",
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )


@pytest.mark.slow
@every_page
def test_examples_work(page, tmp_path):
    done = follow(page, tmp_path)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("block", "complaint"),
    [
        ("python\nx = 1\nassert x == 2", "line 3"),
        ("python\n>>> 1 + 1\n3", "Expected"),
        ("console\n$ wartable games chess", "gave status 2"),
        ("console\n$ echo one two\ntwo ... one", "did not print"),
    ],
)
def test_a_wrong_example_is_caught(block, complaint, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"```{block}\n```\n", encoding="utf-8")
    done = follow(page, tmp_path)
    assert done.returncode == 1
    assert complaint in done.stdout + done.stderr


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@every_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose):
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
