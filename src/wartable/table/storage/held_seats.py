"""Which seats each player holds, and the codes that seat guests round a TV."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass

from wartable.table.storage.database import Store


@dataclass(frozen=True)
class HeldSeat:
    player: str
    match: str
    key: str
    """Names the seat to the player's devices. It is the same in a rematch."""
    token: str
    """The digest of the seat's own token. The row counts only while the seat has that token."""
    source: str | None
    """The one device that may know the seat's own token; None if several may."""


class SeatStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, player: str) -> list[HeldSeat]:
        return self._select("player = ?", player)

    def find(self, player: str, match: str, key: str) -> list[HeldSeat]:
        return self._select("player = ? AND match = ? AND key = ?", player, match, key)

    def related(self, match: str, tokens: Sequence[str]) -> list[HeldSeat]:
        """The rows of this match, and those of any match with one of these tokens."""
        return self._select(
            f"match = ? OR token IN ({', '.join('?' * len(tokens))})", match, *tokens
        )

    def _select(self, condition: str, *values: str) -> list[HeldSeat]:
        rows = self._store.query(f"SELECT * FROM held_seats WHERE {condition}", values)
        return [HeldSeat(*row) for row in rows]

    def change(self, added: Iterable[HeldSeat], removed: Iterable[HeldSeat] = ()) -> None:
        with self._store.transaction():
            for seat in removed:
                statement = "DELETE FROM held_seats WHERE player = ? AND match = ? AND token = ?"
                self._store.execute(statement, (seat.player, seat.match, seat.token))
            for seat in added:
                self._store.execute(
                    "INSERT INTO held_seats VALUES (?, ?, ?, ?, ?) "
                    "ON CONFLICT DO UPDATE SET source = NULL WHERE source IS NOT excluded.source",
                    astuple(seat),
                )

    def set_tv_code(self, match: str, digest: str) -> None:
        """Store a match's code for a TV, in place of any that it had."""
        with self._store.transaction():
            self._store.execute("INSERT OR REPLACE INTO tv_codes VALUES (?, ?)", (match, digest))

    def match_of_tv_code(self, digest: str) -> str | None:
        rows = self._store.query("SELECT match FROM tv_codes WHERE digest = ?", (digest,))
        return rows[0][0] if rows else None
