"""The stored part of Web Push: the table's signing keys, and each device's subscription."""

from dataclasses import astuple, dataclass

from wartable.table.storage.database import Store


@dataclass(frozen=True)
class KeyPair:
    private_pem: str
    public_pem: str
    application_server_key: str
    """The public key in the form that a browser's `pushManager.subscribe` takes."""


@dataclass(frozen=True)
class Subscription:
    endpoint: str
    p256dh: str
    auth: str


class PushStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    def keys(self) -> KeyPair | None:
        rows = self._store.query("SELECT * FROM push_keys")
        return KeyPair(*rows[0]) if rows else None

    def add_keys(self, keys: KeyPair) -> KeyPair:
        with self._store.transaction():
            self._store.execute("INSERT INTO push_keys VALUES (?, ?, ?)", astuple(keys))
        return keys

    def subscription(self, device: str) -> Subscription | None:
        query = "SELECT endpoint, p256dh, auth FROM subscriptions WHERE device = ?"
        rows = self._store.query(query, (device,))
        return Subscription(*rows[0]) if rows else None

    def subscribe(self, device: str, subscription: Subscription) -> None:
        """Replaces the device's subscription, and any other with the same endpoint."""
        with self._store.transaction():
            statement = "INSERT OR REPLACE INTO subscriptions VALUES (?, ?, ?, ?)"
            self._store.execute(statement, (device, *astuple(subscription)))

    def unsubscribe(self, endpoint: str) -> None:
        with self._store.transaction():
            self._store.execute("DELETE FROM subscriptions WHERE endpoint = ?", (endpoint,))

    def subscribers(self, match: str, token: str) -> list[str]:
        """The subscribed devices of whoever holds the seat whose token has this digest."""
        rows = self._store.query(
            "SELECT device FROM held_seats JOIN devices USING (player) "
            "JOIN subscriptions ON device = devices.id WHERE match = ? AND held_seats.token = ?",
            (match, token),
        )
        return [device for (device,) in rows]
