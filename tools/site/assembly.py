"""Puts the static edition together. It runs on the Wartable being published, as `site` asks.

    index.html, service-worker.js, manifest.webmanifest, licences.txt
    v/DIGEST/static/, games/, answers/     the page; a new version is a new folder
    bundles/NAME-DIGEST.*                  the engine, kits and icons, which change less often

Only the files on top are ever replaced by others of the same name, so versions cannot mix.
"""

import asyncio
import hashlib
import json
import sys
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

from tools.packaging.outside_games import outside_projects
from tools.site import ready_files
from tools.site.licence_text import licence_text
from wartable.engine import WartableError, catalogue, find_entry
from wartable.table.api import page_files
from wartable.table.api.content_policy import policy_for

_PAGE_COLOUR = "#f4f1ea"
_SERVICE_WORKER = "static/browser/workers/service-worker.js"


class Site:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def add_bundle(self, name: str, content: bytes) -> str:
        """Add a file under a name with its digest in it, and give its address."""
        stem, suffix = name.split(".")
        address = f"bundles/{stem}-{_digest({name: content})}.{suffix}"
        self.files[address] = content
        return address

    def add_version(self, files: Mapping[str, bytes]) -> str:
        version = _digest(files)
        self.files |= {f"v/{version}/{name}": content for name, content in files.items()}
        return version


def assemble(installed: Path, bundles: Path) -> dict[str, bytes]:
    outside = outside_projects()
    for name in (name for project in outside for name in project.entry_points):
        find_entry(name)  # The catalogue would leave a broken game out.
    site, entries = Site(), catalogue()
    versioned = ready_files.page_files_of(entries)
    worker = versioned.pop(_SERVICE_WORKER)
    answers = {}
    for path, body in asyncio.run(ready_files.answers(entries)).items():
        answers[path] = f"answers/{_digest({'': body})}.json"
        versioned[answers[path]] = body
    version = site.add_version(versioned)

    contents: dict[str, Any] = {"engine": {}, "kits": {}}
    contents["answers"] = {path: f"v/{version}/{name}" for path, name in answers.items()}
    for file in sorted(bundles.iterdir()):
        address = site.add_bundle(file.name, file.read_bytes())
        contents["engine"][file.stem] = {"address": address, "bytes": file.stat().st_size}
    for entry in entries:
        for paper, kit in ready_files.paper_kits(entry).items():
            address = site.add_bundle(f"{entry.name}-{paper}.zip", kit)
            contents["kits"].setdefault(entry.name, {})[paper] = address
    icons = {
        size: site.add_bundle(f"icon{size}.png", ready_files.icon(size)) for size in (192, 512)
    }

    site.files["manifest.webmanifest"] = _manifest(icons)
    # The mark at its start tells a browser the encoding, whatever the host says.
    site.files["licences.txt"] = licence_text(installed, outside).encode("utf-8-sig")
    release = contents["release"] = _digest(site.files | {"worker": worker})
    site.files["index.html"] = _page(version, contents, icons[192]).encode()
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in site.files.items()}
    listing = f"const RELEASE = {json.dumps(release)};\nconst FILES = {json.dumps(digests)};\n"
    return site.files | {"service-worker.js": listing.encode() + worker, ".nojekyll": b""}


def _page(version: str, contents: dict[str, Any], icon: str) -> str:
    page = page_files.versioned_page((page_files.STATIC / "index.html").read_text("utf-8"), version)
    facts = json.dumps(contents).replace("<", "\\u003c")
    head = f"""<meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="{escape(policy_for(page))}" />
    <meta name="wartable-edition" content="static" />
    <script type="application/json" id="contents">{facts}</script>
    <link rel="manifest" href="manifest.webmanifest" />
    <link rel="apple-touch-icon" href="{icon}" />"""
    return page.replace('<meta charset="utf-8" />', head, 1)


def _manifest(icons: dict[int, str]) -> bytes:
    manifest = {
        "name": "Wartable",
        "description": "Tabletop war games to play against a bot or around one screen.",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _PAGE_COLOUR,
        "theme_color": _PAGE_COLOUR,
        "icons": [
            {"src": address, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for size, address in icons.items()
            for purpose in ("any", "maskable")
        ],
    }
    return json.dumps(manifest, indent=2).encode()


def _digest(files: Mapping[str, bytes]) -> str:
    whole = hashlib.sha256()
    for name, content in sorted(files.items()):
        whole.update(f"{name} {len(content)} ".encode() + content)
    return whole.hexdigest()[:12]


def main() -> None:
    installed, bundles, out = map(Path, sys.argv[1:])
    try:
        files = assemble(installed, bundles)
    except WartableError as error:
        sys.exit(f"The site cannot be built: {error}")
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
