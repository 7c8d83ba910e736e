"""The browser's table, run natively: exporting and importing its games."""

import asyncio
import io
import json
import zipfile
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from wartable.table.browser.table import BrowserTable
from wartable.table.workers.pool import InlineWorker

pytestmark = pytest.mark.slow

SAMPLE = Path(__file__).parents[2] / "samples" / "export-1.zip"


class Client:
    def __init__(self, table):
        self.table = table

    async def raw(self, path, body=None, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        sent = json.dumps(body).encode() if isinstance(body, dict) else body
        return await self.table.request("POST" if sent else "GET", path, headers, sent or b"")

    async def ask(self, path, body=None, token=None):
        return json.loads((await self.raw(path, body, token)).body)

    async def sit(self):
        """The path and the token of a new game of ICBM Attack."""
        made = await self.ask("/api/matches", {"game": "icbm", "seats": ["human"]})
        path = f"/api/matches/{made['id']}"
        return path, (await self.ask(f"{path}/seats", {"invite": made["invites"][0]}))["token"]

    async def build(self, path, token, column):
        """Build a city, and give the cities that now stand."""
        version = (await self.ask(path, token=token))["version"]
        state = await self.ask(
            f"{path}/moves", {"move": f"city {column}", "version": version}, token
        )
        return "".join(state["view"]["board"]["cities"])

    async def export(self):
        return (await self.raw("/api/export", {"wartable.2.name": "Zoë"})).body


@asynccontextmanager
async def opened(folder):
    folder.mkdir(exist_ok=True)
    table = BrowserTable(folder, InlineWorker)
    await table.open()
    try:
        yield Client(table)
    finally:
        await table.close()


def test_an_import_adds_games_and_later_moves_and_never_takes_a_move_away(tmp_path):
    async def follow():
        async with opened(tmp_path / "phone") as phone:
            seat = await phone.sit()
            await phone.build(*seat, "a")
            early = await phone.export()
            await phone.build(*seat, "b")
            later = await phone.export()
            await phone.build(*seat, "c")
            latest = await phone.export()
        async with opened(tmp_path / "laptop") as laptop:
            first = await laptop.ask("/api/import", early)
            assert first == {"matches": {"added": 1}, "values": {"wartable.2.name": "Zoë"}}
            await laptop.ask(seat[0])  # Now it is in memory too.
            assert (await laptop.ask("/api/import", later))["matches"] == {"continued": 1}
            assert (await laptop.ask("/api/import", early))["matches"] == {"known": 1}
            assert await laptop.build(*seat, "e") == "abe"
            assert (await laptop.ask("/api/import", latest))["matches"] == {"different": 1}
            assert (await laptop.ask(seat[0]))["view"]["board"]["cities"] == list("abe")

    asyncio.run(follow())


def repacked(change):
    packed = io.BytesIO()
    with zipfile.ZipFile(SAMPLE) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            new.writestr(*change(name, old.read(name)))
    return packed.getvalue()


def test_the_sample_opens_even_from_a_folder_and_a_damaged_file_changes_nothing(tmp_path):
    async def follow():
        async with opened(tmp_path) as client:
            for damaged in (
                SAMPLE.read_bytes()[:-40],
                repacked(lambda name, content: (name, content[: len(content) // 2])),
                repacked(lambda name, content: (name, content.replace(b"city a", b"city b"))),
            ):
                assert "Nothing has changed" in (await client.ask("/api/import", damaged))["detail"]
            in_folder = repacked(lambda name, content: (f"my games/{name}", content))
            imported = await client.ask("/api/import", in_folder)
            assert imported["matches"] == {"added": 1}
            [(key, saved)] = imported["values"].items()
            path = f"/api/matches/{key.rpartition('.')[2]}"
            assert await client.build(path, saved["tokens"][0], "b") == "ab"

    asyncio.run(follow())


def test_opening_a_table_and_watching_a_match_store_nothing(tmp_path):
    """If they did, two tabs would make each other start again without end."""

    def stored():
        content = (tmp_path / "table.sqlite3").read_bytes()
        return content[:24] + content[28:92] + content[96:]  # Without SQLite's count of commits.

    async def watch(client, path, token):
        heard = asyncio.Queue()
        send = client.table.connect(f"{path}/socket", lambda *event: heard.put_nowait(event))
        send(json.dumps({"token": token}))
        assert [(await heard.get())[0] for _ in range(2)] == ["open", "message"]

    async def follow():
        async with opened(tmp_path) as client:
            seat = await client.sit()
            await watch(client, *seat)
        before = stored()
        async with opened(tmp_path) as client:
            await watch(client, *seat)
        assert stored() == before
        assert (await client.raw(seat[0])).status == 503

    asyncio.run(follow())
