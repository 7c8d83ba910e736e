"""A player's devices: adding one, linking two with a code, and cutting one off.

There are no accounts. A device registers as a player of its own, and a code makes two players into
one. A *link code* works once and soon expires. A *recovery code* works until it is replaced.
"""

import secrets
import time
from contextlib import suppress
from dataclasses import replace

from wartable.table.limits import Limits
from wartable.table.matches.tokens import digest, new_token
from wartable.table.players.codes import code_digest, new_code
from wartable.table.refusal import RefusalError
from wartable.table.storage.devices import Code, Device, DeviceStore

_SEEN_SECONDS = 600
"""How stale a device's `seen` may be. Storing it at each visit would keep an idle disk busy."""
_UNUSED_SECONDS = 3_600


class Devices:
    def __init__(self, store: DeviceStore, limits: Limits) -> None:
        self.store = store
        self._limits = limits

    def register(self, name: str) -> str:
        """Add a device with no seats, and give its token."""
        now, most = int(time.time()), self._limits.devices
        if self.store.count() >= most:
            self.store.remove_unused(now - _UNUSED_SECONDS)
        if self.store.count() >= most:
            raise RefusalError("too_many", f"This table holds its limit of {most:,} devices.", 3600)
        token, own_id = new_token(), secrets.token_hex(8)
        self.store.add(Device(own_id, own_id, digest(token), name, now, now))
        return token

    def find(self, token: str) -> Device:
        device = self.store.find(digest(token))
        if device is None:
            raise RefusalError("bad_token", "This device is not known here. It may be cut off.")
        return device

    def note_visit(self, device: Device) -> None:
        if time.time() - device.seen > _SEEN_SECONDS:
            with suppress(RefusalError):  # A full disk must not keep anyone from their games.
                self.store.update(replace(device, seen=int(time.time())))

    def new_link_code(self, device: Device) -> str:
        code, expires = new_code(groups=3), time.time() + self._limits.link_seconds
        self.store.replace_code(Code(code_digest(code), "link", device.player, device.id, expires))
        return code

    def new_recovery_code(self, device: Device) -> str:
        code = new_code(groups=6)
        self.store.replace_code(Code(code_digest(code), "recovery", device.player, device.id))
        return code

    def join(self, device: Device, typed: str) -> None:
        """Use a code of either kind. Only the device that spent a link code may repeat it."""
        code = self.store.code(code_digest(typed))
        if code is None:
            raise RefusalError(
                "bad_invite", "This table has no such code. It may be mistyped or replaced."
            )
        if code.used_by not in (None, device.id):
            raise RefusalError("bad_invite", "That code has been used. Make a new one.")
        if code.expires is not None and time.time() > code.expires:
            raise RefusalError("bad_invite", "That code has expired. Make a new one.")
        if code.kind == "link" and code.made_by == device.id:
            raise RefusalError("not_now", "This device made that code. Use it on the other one.")
        joined = {
            other.id for player in (code.player, device.player) for other in self.store.of(player)
        }
        if code.kind == "link" and len(joined) > self._limits.devices_a_player:
            detail = f"A player has at most {self._limits.devices_a_player} devices. Cut one off."
            raise RefusalError("not_now", detail)
        self.store.join(device, code)
