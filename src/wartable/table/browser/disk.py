"""Where a browser's database lies while the table is open."""

from pathlib import Path


class MemoryDisk:
    """One plain file in Pyodide's memory, which is whole after every commit.

    static/browser/workers/database-file.js copies it to IndexedDB before any answer leaves.
    """

    pragmas = ("journal_mode = MEMORY", "synchronous = OFF")

    def attach(self, database: Path) -> None:
        pass

    def is_attached(self) -> bool:
        return True

    async def sync(self) -> None:
        pass

    def close(self) -> None:
        pass
