"""Stored devices, and the codes that link them. Tokens and codes are kept as digests."""

from dataclasses import astuple, dataclass
from typing import Literal

from wartable.table.storage.database import Store

CodeKind = Literal["link", "recovery"]


@dataclass(frozen=True)
class Device:
    id: str
    player: str
    """What a player's devices have in common. There is no other record of a player."""
    token: str | None
    """None while the device is being cut off."""
    name: str
    created: int
    seen: int


@dataclass(frozen=True)
class Code:
    digest: str
    kind: CodeKind
    player: str
    made_by: str
    expires: float | None = None
    used_by: str | None = None


class DeviceStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    def find(self, token: str) -> Device | None:
        rows = self._store.query("SELECT * FROM devices WHERE token = ?", (token,))
        return Device(*rows[0]) if rows else None

    def of(self, player: str) -> list[Device]:
        query = "SELECT * FROM devices WHERE player = ? ORDER BY rowid"
        return [Device(*row) for row in self._store.query(query, (player,))]

    def is_subscribed(self, device: Device) -> bool:
        return bool(self._store.query("SELECT 1 FROM subscriptions WHERE device = ?", (device.id,)))

    def count(self) -> int:
        return int(self._store.query("SELECT count(*) FROM devices")[0][0])

    def add(self, device: Device) -> None:
        self._change("INSERT INTO devices VALUES (?, ?, ?, ?, ?, ?)", *astuple(device))

    def update(self, device: Device) -> None:
        statement = "UPDATE devices SET name = ?, seen = ? WHERE id = ?"
        self._change(statement, device.name, device.seen, device.id)

    def void(self, device: Device, with_recovery_code: bool) -> None:
        """Void a device's token, its subscription, and all the player's open link codes."""
        execute = self._store.execute
        with self._store.transaction():
            execute("UPDATE devices SET token = NULL WHERE id = ?", (device.id,))
            execute("DELETE FROM subscriptions WHERE device = ?", (device.id,))
            execute("DELETE FROM codes WHERE player = ? AND kind = 'link'", (device.player,))
            if with_recovery_code:
                execute("DELETE FROM codes WHERE made_by = ?", (device.id,))

    def remove(self, device: Device) -> None:
        self._change("DELETE FROM devices WHERE id = ?", device.id)

    def remove_unused(self, since: float) -> None:
        """Remove the devices that have not been seen since then, and whose player has no seat."""
        has_no_seat = "player NOT IN (SELECT player FROM held_seats)"
        self._change(f"DELETE FROM devices WHERE seen < ? AND {has_no_seat}", since)
        self._change(
            f"DELETE FROM codes WHERE {has_no_seat} AND player NOT IN (SELECT player FROM devices)"
        )

    def code(self, digest: str) -> Code | None:
        rows = self._store.query("SELECT * FROM codes WHERE digest = ?", (digest,))
        return Code(*rows[0]) if rows else None

    def has_recovery_code(self, player: str) -> bool:
        query = "SELECT 1 FROM codes WHERE player = ? AND kind = 'recovery'"
        return bool(self._store.query(query, (player,)))

    def replace_code(self, code: Code) -> None:
        """Store a code in place of the player's others of its kind."""
        execute = self._store.execute
        with self._store.transaction():
            execute("DELETE FROM codes WHERE player = ? AND kind = ?", (code.player, code.kind))
            execute("INSERT INTO codes VALUES (?, ?, ?, ?, ?, ?)", astuple(code))

    def join(self, device: Device, code: Code) -> None:
        """Spend a link code, and make the device's player and the code's into one."""
        execute, players = self._store.execute, (code.player, device.player)
        with self._store.transaction():
            if code.kind == "link":
                execute("UPDATE codes SET used_by = ? WHERE digest = ?", (device.id, code.digest))
            if code.player == device.player:
                return
            execute("UPDATE devices SET player = ? WHERE player = ?", players)
            execute("UPDATE codes SET player = ? WHERE player = ?", players)
            execute(
                "INSERT INTO held_seats SELECT ?, match, key, token, source FROM held_seats "
                "WHERE player = ? ON CONFLICT DO UPDATE SET source = NULL",
                players,
            )
            execute("DELETE FROM held_seats WHERE player = ?", (device.player,))

    def _change(self, statement: str, *values: object) -> None:
        with self._store.transaction():
            self._store.execute(statement, values)
