"""Why a move that fits this point of the turn is still not allowed."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from wartable.engine.words import counted, listed

from .. import survey
from ..rules import legal
from ..rules.game import Battle, boosts_allowed
from ..rules.geometry import DIRECTIONS, NOWHERE, rival
from ..rules.notation import FACES
from ..rules.pieces import (
    BOOSTED,
    CORE,
    DEFENDER,
    DESTROYER,
    DROID,
    EDGE,
    FINISHED,
    FULL,
    LOADED,
    MEMBER,
    NUKE,
    OUTER,
    SHIP,
    has,
    is_covered,
    is_ship_of,
    seat_of,
    size_of,
    space_of,
)
from ..rules.position import BOOSTERS, IN_PLAY
from ..words import SEAT_NAMES, describe, ship_name
from .turn_order import out_of_sequence

_SPACE, _NUMBER = "[a-z]{1,2}[0-9]{1,3}", "(0|[1-9][0-9]{0,3})"
_FORMS = re.compile(
    "steady|roll|keep|reroll|launch|end|done|halt|release|megashield|emp|shift [a-z]{1,9}"
    f"|d12 {_NUMBER}|(select|move|join|shoot|detonate|shield) {_SPACE}"
    f"|fill {_SPACE} {_NUMBER}|(dock|eject) {_SPACE} {_NUMBER}( boost)?"
)

Reasons = Iterator[str]
"""The rules that a move breaks. Only the first is read, so each may rely on those before it."""


@dataclass(frozen=True)
class _Order:
    """A move that comes at the right point of the turn, taken apart."""

    state: Battle
    word: str
    space: int
    amount: int
    boost: bool

    @property
    def seat(self) -> int:
        return self.state.on_turn

    @property
    def ship(self) -> int:
        return self.state.at(self.state.selected)

    @property
    def target(self) -> int:
        return self.state.at(self.space)

    @property
    def neighbours(self) -> list[int]:
        return [self.state.at(space) for space in self.state.board.neighbours(self.state.selected)]

    @property
    def found(self) -> str:
        """What is on the named space."""
        if self.state.is_empty(self.space):
            return f"{self.word} is empty"
        if size_of(self.target) == 0:
            return f"the outer on {self.word} is destroyed"
        return f"that is {describe(self.state.board, self.target)}"


def explain(state: Battle, move: str) -> str | None:
    """None if the move is legal, or is not in the form of any move."""
    if not _FORMS.fullmatch(move):
        return None
    verb, *words = move.split()
    if reason := out_of_sequence(state, verb):
        return reason
    word = words[0] if words else ""
    space = state.board.numbers.get(word, NOWHERE)
    if words and verb not in ("d12", "shift") and space == NOWHERE:
        return f"there is no space {word} on this board"
    amount = next((int(number) for number in words if number.isdigit()), 0)
    order = _Order(state, word, space, amount, "boost" in words)
    return next(_RULES[verb](order), None) if verb in _RULES else None


def _die(order: _Order) -> Reasons:
    if not 1 <= order.amount <= FACES:
        yield f"the die shows 1 to {FACES}"


def _on_a_dock(order: _Order) -> Reasons:
    if not order.state.board.is_dock(order.space, order.seat):
        player = SEAT_NAMES[order.seat]
        yield f"{order.word} is not one of {player}'s docks, the spaces two steps from the core"
    if not 1 <= order.amount <= FULL:
        yield f"a ship holds 1 to {FULL} nanobots"


def _dock(order: _Order) -> Reasons:
    state = order.state
    yield from _on_a_dock(order)
    if state.docked == state.value:
        yield f"a value of {state.value} docks at most {counted(state.value, 'ship')}"
    if state.stock(IN_PLAY, order.seat) == 0:
        yield "ships dock from In-Play, and there are none left there"
    if not state.is_empty(order.space):
        yield f"a ship docks only on an empty dock, and {order.found}"
    if order.boost:
        yield from _booster(order)


def _booster(order: _Order) -> Reasons:
    state, allowed = order.state, boosts_allowed(order.state.value)
    if state.setup.options["boosters"] == 0:
        yield "this game is played without boosters"
    if not state.rolled or allowed == 0:
        yield "a booster needs a rolled value of 6 or more"
    if state.boosts_left == 0:
        yield f"a value of {state.value} allows only {counted(allowed, 'booster')}"
    if state.stock(BOOSTERS, order.seat) == 0:
        yield "there is no booster left in stock"
    if order.amount < DROID:
        yield f"a boosted ship holds at least {DROID} nanobots"


def _fill(order: _Order) -> Reasons:
    yield from _on_a_dock(order)
    yield from _own_uncovered(order, "filled")
    if has(order.target, LOADED):
        yield "a ship is filled only once, and not in the turn in which it docks"
    if order.amount == size_of(order.target):
        yield f"filling gives a different size, and this ship already holds {order.amount}"
    if has(order.target, BOOSTED) and order.amount < DROID:
        yield f"filling keeps the booster, so the ship must hold at least {DROID}"


def _own_uncovered(order: _Order, done: str) -> Reasons:
    if not is_ship_of(order.target, order.seat):
        yield f"only {SEAT_NAMES[order.seat]}'s own ships can be {done}, and {order.found}"
    yield from _uncovered(order, done)


def _uncovered(order: _Order, done: str) -> Reasons:
    if is_covered(order.target):
        yield f"a covered ship cannot be {done}"


def _ready(order: _Order, done: str) -> Reasons:
    yield from _own_uncovered(order, done)
    if has(order.target, FINISHED):
        yield f"the ship on {order.word} is finished for this turn"


def _select(order: _Order) -> Reasons:
    yield from _ready(order, "selected")
    if order.state.cluster_open and not has(order.target, MEMBER):
        yield "while a cluster is open only its members can be selected: release it first"


def _join(order: _Order) -> Reasons:
    yield from _ready(order, "joined")
    if legal.in_group(order.state, order.target):
        yield f"the ship on {order.word} is already in the group"
    if not legal.touches_group(order.state, order.space):
        yield "a ship joins only if it touches a ship that is already in the group"


def _move(order: _Order) -> Reasons:
    state, allowance = order.state, order.state.allowance
    ship = f"a {'boosted ' if has(order.ship, BOOSTED) else ''}{ship_name(order.ship)}"
    if state.cluster_open and state.speed(order.ship):
        ship = f"after {counted(state.shifts, 'shift')} of this cluster, {ship}"
    if allowance == 0:
        yield f"{ship} cannot move"
    if order.space == state.selected:
        yield "a move must end on another space"
    if has(order.target, OUTER | CORE):
        yield "no ship enters a mothership, even where an outer is destroyed"
    if state.board.distance(state.selected, order.space) > allowance:
        yield f"{ship} moves at most {counted(allowance, 'space')}"
    if not state.is_empty(order.space):
        yield f"a move must end on an empty space, and {order.found}"
    if order.space not in survey.reach(state, state.selected, allowance):
        steps = counted(allowance, "step")
        yield f"a ship moves through empty spaces only, and no path of {steps} reaches {order.word}"


def _shift(order: _Order) -> Reasons:
    state = order.state
    if order.word not in DIRECTIONS:
        yield f"a cluster shifts in one of the directions {', '.join(DIRECTIONS)}"
    if state.allowance == 0:
        shifts = counted(state.shifts, "shift")
        yield f"a cluster shifts only as far as its slowest member may move: {shifts}"
    for ship in filter(lambda ship: has(ship, MEMBER), state.ships()):
        there = state.at(state.board.step(space_of(ship), DIRECTIONS.index(order.word)))
        member = f"the ship on {state.board.name(space_of(ship))}"
        if has(there, EDGE):
            yield f"every member must stay on the board, and {member} would leave it"
        if has(there, OUTER | CORE):
            yield f"no ship enters a mothership, and {member} would"
        if has(there, SHIP) and not has(there, MEMBER):
            yield f"every member needs an empty space, and {describe(state.board, there)} blocks"


def _adjacent(order: _Order, doing: str) -> Reasons:
    if order.state.board.distance(order.state.selected, order.space) != 1:
        yield f"a ship {doing} only an adjacent space, and {order.word} is not one"


def _eject(order: _Order) -> Reasons:
    size, total = size_of(order.ship), size_of(order.target) + order.amount
    yield from _adjacent(order, "ejects into")
    yield from _own_uncovered(order, "ejected into")
    if not 1 <= order.amount <= size:
        yield f"a ship ejects from 1 to all of its nanobots, and this one holds {size}"
    if total > FULL:
        yield f"a ship holds at most {FULL} nanobots, and this would make {total}"
    if order.boost and not has(order.ship, BOOSTED):
        yield "this ship has no booster to eject"
    if order.boost and has(order.target, BOOSTED):
        yield "a ship holds at most one booster"
    if order.boost and total < DROID:
        yield f"a ship that takes a booster must reach {DROID} nanobots"
    if not order.boost and has(order.ship, BOOSTED) and order.amount == size:
        yield f'this ship has {size - 1} ordinary nanobots; add "boost" to eject its booster too'


def _in_sight(order: _Order) -> Reasons:
    state, sight = order.state, order.state.sight(order.ship)
    direction = state.board.direction(state.selected, order.space)
    if direction == NOWHERE:
        yield f"sight runs straight in one of six directions, and {order.word} is on no such line"
    if state.board.distance(state.selected, order.space) > sight:
        yield f"a {ship_name(order.ship)} sees at most {counted(sight, 'space')}"
    first = state.sighted(state.selected, direction, sight)
    if has(first, EDGE):
        yield f"sight ends at a gap in the board, and there is one on the way to {order.word}"
    if first != order.target:
        yield f"sight ends at the first thing in the way, which is {describe(state.board, first)}"


def _is_enemy(order: _Order, piece: int) -> bool:
    return seat_of(piece) == rival(order.seat) and size_of(piece) > 0


def _needs(order: _Order, least: int, doing: str) -> Reasons:
    if size_of(order.ship) < least:
        yield f"a {ship_name(order.ship)} cannot {doing}: that takes {least} nanobots"


def _who_shoots(state: Battle) -> str:
    sizes = [size for size in range(1, FULL + 1) if state.shots(size)]
    if not sizes:
        return "under these house rules no ship can"
    if sizes == list(range(sizes[0], FULL + 1)):
        return f"that takes {sizes[0]} nanobots"
    return f"under these house rules only {listed([f'{ship_name(size)}s' for size in sizes])} can"


def _shoot(order: _Order) -> Reasons:
    if not order.state.shots(order.ship):
        yield f"a {ship_name(order.ship)} cannot shoot: {_who_shoots(order.state)}"
    if not _is_enemy(order, order.target):
        yield f"a shot needs an enemy ship, outer or core, and {order.found}"
    yield from _in_sight(order)
    yield from _uncovered(order, "shot")
    if has(order.target, CORE) and order.state.in_grace():
        grace = order.state.setup.grace
        yield f"a core cannot be shot in the first {'turn' if grace == 1 else f'{grace} turns'}"


def _detonate(order: _Order) -> Reasons:
    if size_of(order.ship) != NUKE:
        yield f"only a Nuke, of exactly {NUKE} nanobots, detonates"
    yield from _adjacent(order, "detonates against")
    if not _is_enemy(order, order.target):
        yield f"a Nuke detonates against an enemy ship or standing outer, and {order.found}"
    yield from _uncovered(order, "detonated")


def _shield(order: _Order) -> Reasons:
    yield from _needs(order, DEFENDER, "raise a shield")
    if not order.state.spare_shields(order.seat):
        yield f"{SEAT_NAMES[order.seat]} has no spare shield"
    yield from _own_uncovered(order, "shielded")
    if order.target != order.ship:
        yield from _in_sight(order)


def _megashield(order: _Order) -> Reasons:
    yield from _needs(order, DEFENDER, "raise a megashield")
    if not order.state.spare_megashields(order.seat):
        yield f"{SEAT_NAMES[order.seat]} has no spare megashield"
    if not any(is_ship_of(piece, order.seat) for piece in order.neighbours):
        yield "a megashield needs an adjacent ship of your own"


def _emp(order: _Order) -> Reasons:
    yield from _needs(order, DESTROYER, "set off an EMP")
    if not any(_is_enemy(order, piece) for piece in order.neighbours):
        yield "an EMP needs an adjacent enemy ship or standing enemy outer"


_RULES: dict[str, Callable[[_Order], Reasons]] = {
    "d12": _die,
    "dock": _dock,
    "fill": _fill,
    "select": _select,
    "move": _move,
    "join": _join,
    "shift": _shift,
    "eject": _eject,
    "shoot": _shoot,
    "detonate": _detonate,
    "shield": _shield,
    "megashield": _megashield,
    "emp": _emp,
}
