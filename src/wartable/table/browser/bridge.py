"""What the table's Web Worker calls. Values cross to and from JavaScript here, and nowhere else."""

from pathlib import Path
from typing import Any

from pyodide.ffi import to_js

from wartable.engine import WartableError
from wartable.table.browser.table import BrowserTable
from wartable.table.browser.workers import WebWorker


class Bridge:
    def __init__(self, folder: str, run_job: Any) -> None:
        async def delegate(order: bytes, seconds: int) -> bytes | None:
            answer = await run_job(to_js(order), seconds)
            return answer.to_bytes() if answer else None

        self._table = BrowserTable(Path(folder), lambda: WebWorker(delegate))
        self.connect = self._table.connect
        self.close = self._table.close

    async def open(self) -> str | None:
        """None, or why the database cannot be used."""
        try:
            await self._table.open()
        except WartableError as error:
            return str(error)
        return None

    async def request(self, method: str, url: str, headers: Any, body: Any) -> Any:
        reply = await self._table.request(method, url, headers.to_py(), body.to_bytes())
        return to_js([reply.status, list(reply.headers.items()), reply.body])
