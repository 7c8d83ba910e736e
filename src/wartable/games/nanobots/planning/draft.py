# wartable: compiled
"""A turn in the making, in which a ship may be docked at the moment when it is wanted."""

from typing import final

from mypy_extensions import i64

from wartable.engine.state import Moves
from wartable.engine.stream import Stream

from ..rules.game import Battle
from ..rules.geometry import DOCKS, NOWHERE, RED
from ..rules.legal import list_actions, list_reach, may_select
from ..rules.notation import DONE, END, HALT, JOIN, KEEP, LAUNCH, MOVE, RELEASE, SELECT, STEADY
from ..rules.pieces import BOOSTED, EMPTY, FULL, LOADED, has, is_ready, size_of, space_of
from ..rules.position import (
    BOOSTERS,
    CHOOSING,
    COMMANDING,
    DOCKING,
    FIRST_SHIP,
    JOINING,
    KEEPING,
    MOVED,
    OVER,
    SELECTED,
    SHIFTING,
)


def is_legal(state: Battle, move: i64, buffer: Moves) -> bool:
    """As the engine's, but listing only the moves of the same kind, which is far quicker."""
    verb, phase = state.notation.verb(move), state.phase
    buffer.count = 0
    if phase == COMMANDING and verb == SELECT:
        return may_select(state, state.at(state.notation.space(move)))
    if phase == SELECTED and verb == MOVE:
        if _is_short_walk(state, state.notation.space(move)):
            return True
        list_reach(state, state.selected, state.allowance, state.notation.at(MOVE, 0), buffer)
    elif phase in (SELECTED, MOVED) and verb != JOIN:
        if verb == DONE:
            return True
        list_actions(state, state.at(state.selected), buffer)
    else:
        buffer.refill(state)
    index = buffer.count - 1
    while index >= 0 and buffer.at(index) != move:
        index -= 1
    return index >= 0


def _is_short_walk(state: Battle, goal: i64) -> bool:
    """Whether the selected ship gets there by always taking an empty space that is nearer."""
    board, space = state.board, state.selected
    left = board.distance(space, goal)
    if not 0 < left <= state.allowance:
        return False
    direction: i64 = 0
    while left > 0 and direction < 6:
        step = board.step(space, direction)
        direction += 1
        if state.is_empty(step) and board.distance(step, goal) < left:
            space, left, direction = step, left - 1, 0
    return left == 0


def fingerprint(state: Battle) -> i64:
    """62 bits that tell positions of one game apart, whatever order their ships are kept in."""
    progress = state.turn << 4 | state.phase
    progress = (progress << 10 | state.selected + 1) << 5 | state.allowance
    progress = ((progress << 5 | state.shifts) << 4 | state.value) << 4 | state.docked
    progress = (progress << 2 | state.boosts_left) << 2 | state.fired
    progress = progress << 2 | i64(state.cluster_open) << 1 | i64(state.cluster_boosted)
    mixer = Stream(progress, state.on_turn, 64 + state.points_behind(RED))
    digest = mixer.register
    for slot in range(2, state.ships_end):
        mixer.restart(state.pieces[slot], 0, 0)
        digest ^= mixer.register
    return digest


@final
class Draft:
    """The rest of a turn: `loading` up to `launch`, and `orders` after it.

    A unit is the space of a ship that can be given an order, or of an empty dock that can be
    given a ship. `now` is where the moves so far lead, and `yard` is the position just before
    `launch`, for as long as the turn has not really launched.
    """

    def __init__(self, now: Battle, yard: Battle | None, buffer: Moves) -> None:
        self.now = now
        self.yard = yard
        self.buffer = buffer
        self.seat: i64 = now.on_turn
        self.loading: list[int] = []
        self.orders: list[int] = []
        self.held: list[int] = []  # units that are kept back for later
        self.shunned: i64 = 0  # a size of ship to do without, to learn what it is worth

    def copy(self) -> "Draft":
        twin = Draft(self.now.copy(), self.yard, self.buffer)
        twin.seat, twin.shunned = self.seat, self.shunned
        twin.loading, twin.orders, twin.held = self.loading, self.orders.copy(), self.held
        return twin

    def moves(self) -> list[int]:
        return self.orders.copy() if self.yard is None else [*self.loading, LAUNCH, *self.orders]

    def ended(self) -> "Draft":
        """A copy that does nothing more in this turn."""
        draft = self.copy()
        draft.come_to_rest()
        draft.play(END)
        return draft

    def is_won(self) -> bool:
        return self.now.winners == 1 << self.seat

    def play(self, move: i64) -> bool:
        """Add an order, if the rules allow it."""
        if not is_legal(self.now, move, self.buffer):
            return False
        self.now.play(move)
        self.orders.append(move)
        return True

    def play_at(self, verb: i64, space: i64) -> bool:
        return self.play(self.now.notation.at(verb, space))

    def select(self, space: i64) -> bool:
        return self.now.selected == space or self.play_at(SELECT, space)

    def is_at_rest(self) -> bool:
        """Whether no ship or cluster is in the middle of its go."""
        return self.now.phase == OVER or (
            self.now.phase == COMMANDING and not self.now.cluster_open
        )

    def wind_down(self) -> None:
        """Cut short the joint move, or else the ship's go, or else the cluster's."""
        if self.now.phase in (JOINING, SHIFTING):
            self.play(HALT)
        else:
            self.play(RELEASE if self.now.selected == NOWHERE else DONE)

    def come_to_rest(self) -> None:
        while not self.is_at_rest():
            self.wind_down()

    def room(self) -> i64:
        """How many more ships may dock."""
        yard = self.yard
        return 0 if yard is None else yard.docks_left()

    def boosts(self) -> i64:
        """How many more ships may dock with a booster."""
        yard = self.yard
        return 0 if yard is None else min(yard.boosts_left, yard.stock(BOOSTERS, self.seat))

    def is_loadable(self, space: i64) -> bool:
        """Whether this unit's size can still be chosen, by `dock` or `fill`."""
        yard = self.yard
        if yard is None or not yard.board.is_dock(space, self.seat) or not self.is_at_rest():
            return False
        ship = yard.at(space)
        if ship != self.now.at(space):
            return False
        if ship == EMPTY:
            return yard.docks_left() > 0
        return is_ready(ship, self.seat) and not has(ship, LOADED)

    def is_unit(self, space: i64) -> bool:
        now = self.now
        if now.phase != COMMANDING:
            return space == now.selected
        ready = may_select(now, now.at(space)) or self.is_loadable(space)
        return ready and (len(self.held) == 0 or space not in self.held)

    def units(self) -> list[int]:
        now = self.now
        units: list[int] = []
        for slot in range(FIRST_SHIP, now.ships_end):
            ship = now.pieces[slot]
            if is_ready(ship, self.seat) and self.is_unit(space_of(ship)):
                units.append(space_of(ship))
        if self.room() > 0:
            for index in range(DOCKS):
                dock = now.board.dock(self.seat, index)
                if now.is_empty(dock) and self.is_unit(dock):
                    units.append(dock)
        return units

    def load(self, space: i64, size: i64, boost: bool) -> bool:
        """Dock or fill a ship before `launch`, if the orders so far can still be played."""
        yard = self.yard
        assert yard is not None
        ship = yard.at(space)
        size += i64(size == self.shunned and size < FULL)
        if size_of(ship) == size and has(ship, BOOSTED) == boost:
            return True
        notation = yard.notation
        move = notation.dock(space, size, boost) if ship == EMPTY else notation.fill(space, size)
        if not is_legal(yard, move, self.buffer):
            return False
        yard = yard.copy()
        yard.play(move)
        now = yard.copy()
        now.play(LAUNCH)
        for order in self.orders:
            if not is_legal(now, order, self.buffer):
                return False
            now.play(order)
        self.yard, self.now, self.loading = yard, now, [*self.loading, move]
        return True


def begin(state: Battle) -> Draft:
    """An empty draft for the seat to move. It takes `steady` or `keep`, so it needs no dice."""
    now = state.copy()
    loading: list[int] = []
    if now.phase in (CHOOSING, KEEPING):
        loading.append(STEADY if now.phase == CHOOSING else KEEP)
        now.play(loading[0])
    yard = now.copy() if now.phase == DOCKING else None
    if yard is not None:
        now.play(LAUNCH)
    draft = Draft(now, yard, Moves())
    draft.loading = loading
    return draft
