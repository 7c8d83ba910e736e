"""What happens in Airships, in sentences and in facts for animation. `seat` is who acts.

told to all
fly      seat, from, to, space (the same as to)
pass     seat, space
item     seat, space: a whole item turn, told as it ends
attack   seat, target, from, space (the target's), atk, dfn (as met), hit, hull (what is left)
out      seat (the ship that falls), by, space

told only to the ship's owner
roll     seat: the die is awaited
die      seat, sides, face, name
gain     seat, item (atk or dfn), count (0 if the hold is full), crew (whether it was a Crew)
crew     seat, count: how many wait to be assigned
shop     seat
storm    seat
lose     seat, item: to a Storm, or to a shot that bounced off with `wear`
"""

from typing import Any

from wartable.engine import Event

from .rules.game import Airships
from .rules.notation import (
    ATTACK,
    CANNON,
    CREW_ATK,
    CREW_DFN,
    D6,
    FACE_NAMES,
    ITEM,
    LOSE_ATK,
    PASS,
    PLATING,
    SEAT_NAMES,
    SHOP,
    STORM,
)
from .rules.ship import OUT, Ship

REVEALS = ("attack",)
"""The kinds of event that show a secret, so that an undo stops at them."""


def narrate(before: Airships, move: int, after: Airships) -> list[Event]:
    ship = before.captain
    now = after.ship(ship.seat)
    name, space = _name(ship), after.where(now)
    facts = {"seat": ship.seat, "space": space}
    if move >= before.rules.fly:
        route = {"from": before.where(ship), "to": space}
        return [Event("fly", f"{name} flies to {space}.", facts | route)]
    if move > ATTACK:
        return _attack(before, before.ship(move - ATTACK), after)
    if move == PASS:
        return [Event("pass", f"{name} passes.", facts)]
    events = _inside_item_turn(ship, move, after)
    if now.rolls > ship.rolls:
        events.append(Event("item", f"{name} has rolled in secret.", facts))
    return events


def _name(ship: Ship) -> str:
    return SEAT_NAMES[ship.seat - 1]


def _attack(before: Airships, target: Ship, after: Airships) -> list[Event]:
    ship, struck = before.captain, after.ship(target.seat)
    hit, space = struck.hull < target.hull, before.where(target)
    result = f"a hit, down to hull {struck.hull}" if hit else "it bounces off"
    text = (
        f"{_name(ship)} attacks {_name(target)}, ATK {ship.atk} to DFN {target.guard()}: {result}."
    )
    facts = {
        "seat": ship.seat,
        "target": target.seat,
        "from": before.where(ship),
        "space": space,
        "atk": ship.atk,
        "dfn": target.guard(),
        "hit": hit,
        "hull": struck.hull,
    }
    events = [Event("attack", text, facts)]
    if struck.dfn < target.dfn:
        loss = f"The shot knocks away an item: your DFN is now {struck.dfn}."
        events.append(_secret(target, "lose", loss, item="dfn"))
    if struck.at == OUT:
        fall = {"seat": target.seat, "by": ship.seat, "space": space}
        events.append(Event("out", f"{_name(target)} falls from the sky.", fall))
    return events


def _secret(ship: Ship, kind: str, text: str, **facts: Any) -> Event:
    return Event(kind, text, {"seat": ship.seat, **facts}, only=ship.seat)


def _inside_item_turn(ship: Ship, move: int, after: Airships) -> list[Event]:
    now = after.ship(ship.seat)
    if move == ITEM:
        return [_secret(ship, "roll", "You roll for an item.")]
    if move > D6:
        face = move - D6
        text = f"The die shows {face}: {FACE_NAMES[face]}."
        die = _secret(ship, "die", text, sides=6, face=face, name=FACE_NAMES[face])
        return [die, _find(ship, face, after)]
    item = "atk" if move in (CREW_ATK, LOSE_ATK) else "dfn"
    total = f"your {item.upper()} is now {now.cargo()[item]}"
    if move in (CREW_ATK, CREW_DFN):
        return [_secret(ship, "gain", f"With the Crew, {total}.", item=item, count=1, crew=True)]
    return [_secret(ship, "lose", f"An item goes overboard: {total}.", item=item)]


def _find(ship: Ship, face: int, after: Airships) -> Event:
    now = after.ship(ship.seat)
    if face == SHOP:
        text = "A second Shop adds nothing." if ship.shop else "Your next item will come twice."
        return _secret(ship, "shop", text)
    if face == STORM:
        return _secret(ship, "storm", "The next attack on you will meet 1 less DFN.")
    no_room = "Your hold has no room for it."
    if face in (CANNON, PLATING):
        item = "atk" if face == CANNON else "dfn"
        count = now.items() - ship.items()
        gained = f"You gain {count} {item.upper()}, which makes {now.cargo()[item]}."
        return _secret(
            ship, "gain", gained if count else no_room, item=item, count=count, crew=False
        )
    text = (no_room, "A Crew comes aboard.", "Two Crew come aboard.")[after.crew_waiting]
    return _secret(ship, "crew", text, count=after.crew_waiting)
