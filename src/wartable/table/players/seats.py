"""The seats that a player holds, which any of their devices may play.

A device shares a seat by showing its token once. Each of the player's devices can then play it with
the *linked token* `DEVICE_TOKEN.KEY`, which stands for the seat's own token. So a match knows
nothing of devices, and a seat that is moved or given a new link is lost to all of them at once.
"""

from contextlib import suppress
from dataclasses import replace
from weakref import WeakKeyDictionary

from wartable.engine import WartableError
from wartable.table.matches.actions import seating
from wartable.table.matches.match import Match
from wartable.table.matches.registry import Registry
from wartable.table.matches.tokens import digest, new_token
from wartable.table.players.devices import Devices
from wartable.table.storage.devices import Device
from wartable.table.storage.held_seats import HeldSeat, SeatStore

_KEY_LENGTH = 16


class HeldSeats:
    def __init__(self, store: SeatStore, devices: Devices, matches: Registry) -> None:
        self.store = store
        self._devices = devices
        self._matches = matches
        self._followed: WeakKeyDictionary[Match, list[str]] = WeakKeyDictionary()
        matches.observers.append(self._follow)

    def proof(self, match: Match, token: str) -> str:
        """The digest that a token stands for in this match: for a linked token, the seat's own."""
        device_token, is_linked, key = token.partition(".")
        if is_linked:
            player = self._devices.find(device_token).player
            for seat in self.store.find(player, match.id, key):
                if seat.token in _tokens_of(match):
                    return seat.token
        return digest(token)

    async def share(self, device_token: str, match_id: str, token: str) -> str:
        """Give a seat, and the same seat in any rematch, to the device's player. Gives its key."""
        proof, held = digest(token), []
        (await self._matches.find(match_id)).seat_of(proof)
        async for match in self._matches.series(match_id):
            if proof in _tokens_of(match):
                held.append(match.id)
        # The device may have been linked or cut off while the matches were loading.
        device, key = self._devices.find(device_token), proof[:_KEY_LENGTH]
        self.store.change(HeldSeat(device.player, match, key, proof, device.id) for match in held)
        return key

    async def cut_off(self, device: Device, is_lost: bool) -> None:
        """Void all that a device knows. If interrupted, it stays listed, to be cut off again."""
        self._devices.store.void(device, with_recovery_code=is_lost)
        done: set[tuple[str, str]] = set()
        while left := {(seat.match, seat.key) for seat in self.store.of(device.player)} - done:
            for match_id, key in left:  # A rematch may be made while a match loads, so look again.
                done.add((match_id, key))
                if match := await self._loadable(match_id):
                    self._secure(match, device, key)
        self._devices.store.remove(device)

    async def _loadable(self, match_id: str) -> Match | None:
        with suppress(WartableError):
            return await self._matches.find(match_id)
        return None

    def _secure(self, match: Match, device: Device, key: str) -> None:
        """Void a seat's invite and, if the device may know it, its token. Sockets check again."""
        for seat in self.store.find(device.player, match.id, key):
            if seat.token not in _tokens_of(match):
                continue
            number = match.seat_of(seat.token)
            if seat.source in (None, device.id):
                # The new row is stored first, so that a kill cannot leave a seat that nobody holds.
                seat = replace(seat, token=digest(new_token()))
                self.store.change([seat])
            seating.cut_off(match, number, seat.token)

    def _follow(self, match: Match) -> None:
        """Give a rematch's seats to their players, and drop the seats whose token has changed."""
        tokens = _tokens_of(match)
        if self._followed.get(match, []) == tokens:
            return
        related = self.store.related(match.id, tokens)
        own = {(seat.player, seat.token): seat for seat in related if seat.match == match.id}
        added = [
            replace(seat, match=match.id)
            for seat in related
            if (seat.player, seat.token) not in own
        ]
        removed = [seat for seat in own.values() if seat.token not in tokens]
        if added or removed:
            self.store.change(added, removed)
        self._followed[match] = tokens


def _tokens_of(match: Match) -> list[str]:
    return [seat.token for seat in match.status.seats if seat.token]
