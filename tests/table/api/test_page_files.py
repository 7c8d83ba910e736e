"""The page's files are compressed, and are fetched once for each version."""

import re
import shutil

import pytest

from wartable.table.api import page_files


def addresses(page):
    return re.findall(r'"\./(v/\w+/[^"]+)"', page)


def test_the_page_names_its_files_by_version_and_they_may_be_kept_for_good(table):
    page = table.http.get("/")
    assert page.headers["cache-control"] == "no-cache"
    named = addresses(page.text)
    assert sum(name.endswith(".css") for name in named) == 1
    assert any(name.endswith("/standalone.module.js") for name in named), "an import of an import"
    art = named[0].partition("/static/")[0] + "/games/icbm/art.svg"
    for name in (*named, art):
        file = table.http.get(f"/{name}")
        assert (file.status_code, "immutable" in file.headers["cache-control"]) == (200, True)


def test_the_home_page_needs_few_modules(table):
    """On a slow link every six cost a round trip. Use import(), and see `./run page_load`."""
    assert table.http.get("/").text.count("modulepreload") <= 37


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/v/earlier/games/icbm/page.js"])
def test_what_may_change_is_asked_for_again_and_not_sent_again(table, path):
    first = table.http.get(path)
    assert first.headers["cache-control"] == "no-cache"
    again = table.http.get(path, headers={"If-None-Match": first.headers["etag"]})
    assert (again.status_code, again.content) == (304, b"")
    assert again.headers["content-security-policy"] == first.headers["content-security-policy"]


@pytest.mark.parametrize("path", ["/", "/static/styles/all.css", "/api/games"])
def test_text_is_compressed_for_a_client_that_takes_it(table, path):
    packed = table.http.get(path, headers={"Accept-Encoding": "gzip, br"})
    assert packed.num_bytes_downloaded < len(packed.content) / 2
    for refusing in ("identity", "gzip;q=0"):
        plain = table.http.get(path, headers={"Accept-Encoding": refusing})
        assert (plain.content, plain.num_bytes_downloaded) == (packed.content, len(packed.content))


def test_the_version_follows_the_files_contents(tmp_path, monkeypatch):
    monkeypatch.setattr(page_files, "STATIC", shutil.copytree(page_files.STATIC, tmp_path / "s"))
    module, before = tmp_path / "s" / "shell" / "api.js", page_files.current_version()
    module.write_text(text := module.read_text("utf-8"), "utf-8")
    assert page_files.current_version() == before
    module.write_text(f"{text}\n", "utf-8")
    assert page_files.current_version() != before


def test_no_joined_stylesheet_imports_another():
    """An @import counts only at the top of a file."""
    assert b"@import" not in page_files.static_file(page_files.JOINED_STYLES)
