"""As much of the systemd unit and the container file as can run without systemd or an image."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from tests.serving import Table
from tools.dev.environments import ROOT
from wartable.engine import WartableError
from wartable.table.api.origins import Site, read_public_url

UNIT = (ROOT / "deploy" / "wartable.service").read_text("utf-8")
CONTAINER = (ROOT / "deploy" / "Containerfile").read_text("utf-8")


def instruction(start):
    return json.loads(re.search(rf"^{start} (.*)", CONTAINER, re.MULTILINE)[1])


@pytest.mark.slow
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "wartable.service"
    unit.write_text(UNIT.replace("/opt/wartable/bin/wartable", sys.executable))
    run = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (run.returncode, re.findall(".*wartable.service.*", run.stderr)) == (0, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags",
    [
        shlex.split(re.search(r"ExecStart=\S+ serve (.*) \$FLAGS", UNIT)[1]),
        instruction("ENTRYPOINT")[2:],
    ],
    ids=["unit", "container"],
)
def test_the_command_starts_a_table_that_is_healthy_while_it_runs(tmp_path, flags):
    with Table(tmp_path, *flags) as table:  # Its own port and folder come last, and so win.
        _, *arguments = (
            part.replace("8420", str(table.port)) for part in instruction("HEALTHCHECK CMD")
        )
        check = [sys.executable, *arguments]
        assert subprocess.run(check, env={}).returncode == 0
    assert subprocess.run(check, env={}, capture_output=True).returncode == 1


def test_the_container_copies_only_what_is_there():
    for line in re.findall(r"^COPY (?!--)(.*) \S+$", CONTAINER, re.MULTILINE):
        assert [name for name in line.split() if not (ROOT / name).exists()] == []


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ("HTTPS://Example.org:443/Club/Games/", "https://example.org/Club/Games"),
        (" http://[::1]:81/ ", "http://[::1]:81"),
    ],
)
def test_a_public_address_is_read_as_a_browser_spells_it(given, read):
    assert read_public_url(given) == read


@pytest.mark.parametrize("path", ["/api", "/static/x", "/../x", "//x", "/x?y", "/#/", "/a b"])
def test_a_sub_path_that_cannot_work_is_refused(path):
    with pytest.raises(WartableError, match=r"such as|choose another"):
        read_public_url(f"https://example.org{path}")


def test_a_sub_path_is_taken_off_once_and_is_no_part_of_the_origin():
    site = Site("127.0.0.1", 8420, "https://example.org/games")
    for own in ("/", "/api/games", "/games/icbm/page.js", "/games/icbm/page/words.js"):
        assert site.own_path(own) == site.own_path(f"/games{own}") == own
    assert site.is_own_origin("https://example.org", "example.org")
