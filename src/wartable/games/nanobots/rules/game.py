# wartable: compiled
"""The course of a game of Kamikaze Nanobots: first turn, on-boarding, ships, clusters, the end.

`legal` says what may be played, and `actions` what a ship's action does.
"""

from typing import Any, final

from mypy_extensions import i64, u8

from wartable.engine.options import Options
from wartable.engine.state import CHANCE, Moves

from . import actions, legal
from .geometry import BLUE, NOWHERE, RED, rival
from .notation import (
    DETONATE,
    DOCK,
    DONE,
    EJECT,
    EMP,
    END,
    FACES,
    FILL,
    FIRST_FACE,
    HALT,
    JOIN,
    KEEP,
    MEGASHIELD,
    MOVE,
    RELEASE,
    REROLL,
    ROLL,
    SELECT,
    SHIELD,
    SHIFT,
    SHOOT,
    STEADY,
)
from .pieces import (
    BOOSTED,
    CORE,
    FINISHED,
    FULL,
    LOADED,
    MEMBER,
    SHIP,
    covers_of,
    has,
    is_covered,
    is_ready,
    moved,
    new_piece,
    resized,
    seat_of,
    size_of,
    space_of,
)
from .position import (
    BOOSTERS,
    CHOOSING,
    COMMANDING,
    DOCKING,
    FIRED,
    FIRST_OUTER,
    FIRST_SHIP,
    IN_PLAY,
    JOINING,
    KEEPING,
    MOVED,
    OPENING,
    OUT_OF_PLAY,
    OVER,
    POINTS,
    REROLLING,
    ROLLING,
    SELECTED,
    SHIFTING,
    Position,
    setup_of,
)


def start(options: Options) -> "Battle":
    setup = setup_of(options)
    return Battle(setup, setup.slots, setup.pieces, setup.stocks)


def boosts_allowed(value: i64) -> i64:
    """One booster for a rolled value of 6-8, two for 9-11 and three for 12."""
    return 0 if value < 6 else value // 3 - 1


@final
class Battle(Position):
    """A position, and the rules that change it."""

    def list_moves(self, moves: Moves) -> None:
        phase = self.phase
        if phase == COMMANDING:
            legal.list_commands(self, moves)
        elif phase in (SELECTED, MOVED):
            legal.list_orders(self, moves)
        elif phase == DOCKING:
            legal.list_docking(self, moves)
        elif phase in (JOINING, SHIFTING):
            legal.list_group_moves(self, moves)
        elif phase == FIRED:
            legal.list_shots(self, self.at(self.selected), moves)
            moves.add(DONE)
        elif phase == CHOOSING:
            moves.add(STEADY)
            moves.add(ROLL)
        elif phase == KEEPING:
            moves.add(KEEP)
            moves.add(REROLL)
        else:
            moves.add_range(FIRST_FACE, FACES)

    def play(self, move: i64) -> None:
        verb, space = self.notation.verb(move), self.notation.space(move)
        if self.phase <= DOCKING:
            if self.to_move == CHANCE:
                self._take_die(self.notation.amount(move))
            else:
                self._on_board(verb, space, move)
        elif verb == SELECT:
            self._select(space)
        elif verb == MOVE:
            self.move_ship(self.selected, space)
            self.selected, self.allowance, self.phase = space, 0, MOVED
        elif verb == JOIN:
            self._join(space)
        elif verb == SHIFT:
            self._shift(self.notation.amount(move))
        elif verb == HALT:
            self.cluster_open, self.allowance, self.phase = True, 0, COMMANDING
        elif verb == RELEASE:
            self._close_cluster()
        elif verb == END:
            self._end_turn()
        else:
            self._act(verb, space, move)

    def _take_die(self, face: i64) -> None:
        if self.phase == OPENING:
            self._roll_for_first_turn(face)
        elif self.phase == ROLLING:
            self.value, self.phase, self.to_move = face, KEEPING, self.on_turn
        else:
            self._start_docking((self.value + face) // 2)

    def _roll_for_first_turn(self, face: i64) -> None:
        if self.on_turn == RED:
            self.value, self.on_turn = face, BLUE
        elif face == self.value:
            self.value, self.on_turn = 0, RED
        else:
            self.start_turn(RED if self.value > face else BLUE)
            self.add_stock(POINTS, rival(self.on_turn), self.setup.head_start)

    def start_turn(self, seat: i64) -> None:
        self.turn += 1
        self.on_turn = self.to_move = seat
        self.phase, self.rolled = CHOOSING, False
        self.value = self.docked = self.boosts_left = 0
        self.drop_covers(covers_of(seat))
        for slot in range(FIRST_OUTER, FIRST_SHIP):
            self.pieces[slot] = resized(self.pieces[slot], FULL)
        for slot in range(FIRST_SHIP, self.ships_end):
            self.pieces[slot] &= ~(FINISHED | LOADED)

    def _on_board(self, verb: i64, space: i64, move: i64) -> None:
        if verb == DOCK:
            self._dock(space, self.notation.amount(move), self.notation.boosts(move))
        elif verb == FILL:
            self.put(resized(self.at(space), self.notation.amount(move)) | LOADED)
        elif verb == STEADY:
            self._start_docking(self.setup.steady_dock)
        elif verb == ROLL:
            self.rolled, self.phase, self.to_move = True, ROLLING, CHANCE
        elif verb == KEEP:
            self._start_docking(self.value)
        elif verb == REROLL:
            self.phase, self.to_move = REROLLING, CHANCE
        else:
            self._launch()

    def _start_docking(self, value: i64) -> None:
        self.value, self.phase, self.to_move = value, DOCKING, self.on_turn
        self.boosts_left = boosts_allowed(value) if self.rolled else 0

    def _dock(self, space: i64, size: i64, boost: bool) -> None:
        ship = new_piece(SHIP, self.on_turn, size, space) | LOADED
        if boost:
            ship |= BOOSTED
            self.boosts_left -= 1
            self.add_stock(BOOSTERS, self.on_turn, -1)
        self.add_ship(ship)
        self.add_stock(IN_PLAY, self.on_turn, -1)
        self.docked += 1

    def returning(self) -> i64:
        """How many ships `launch` would bring back from Out-of-Play."""
        if not self.rolled:
            return 0
        allowed = self.value - self.docked if self.setup.shared else self.value
        return min(allowed, self.stock(OUT_OF_PLAY, self.on_turn))

    def _launch(self) -> None:
        count = self.returning()
        self.add_stock(OUT_OF_PLAY, self.on_turn, -count)
        self.add_stock(IN_PLAY, self.on_turn, count)
        self.phase = COMMANDING

    def allowance_if_selected(self, ship: i64) -> i64:
        if not self.cluster_open:
            return self.speed(ship)
        left = self._allowance_in_cluster(ship) - self.shifts
        return left if left > 0 else 0

    def _allowance_in_cluster(self, ship: i64) -> i64:
        return self.speed(ship if self.cluster_boosted else ship & ~BOOSTED)

    def _select(self, space: i64) -> None:
        self.allowance = self.allowance_if_selected(self.at(space))
        self.selected, self.phase = space, SELECTED

    def _act(self, verb: i64, space: i64, move: i64) -> None:
        if verb == SHOOT:
            actions.shoot(self, space)
        elif verb == EJECT:
            actions.eject(self, space, self.notation.amount(move), self.notation.boosts(move))
        elif verb == DETONATE:
            actions.detonate(self, space)
        elif verb == SHIELD:
            actions.shield(self, space)
        elif verb == MEGASHIELD:
            actions.megashield(self)
        elif verb == EMP:
            actions.emp(self)

        if verb == SHOOT and self._core_falls(self.at(space)):
            self.put(resized(self.at(space), 0))
            self._stop(self.on_turn, "core")
        elif self.active(rival(self.on_turn)) == 0:
            self._stop(self.on_turn, "fleet")
        elif verb == SHOOT and self.fired + 1 < self.shots(self.at(self.selected)):
            self.allowance, self.fired, self.phase = 0, self.fired + 1, FIRED
        else:
            self._finish_ship()

    def _core_falls(self, shot: i64) -> bool:
        return has(shot, CORE) and (size_of(shot) == 0 or not self.setup.attrition)

    def _finish_ship(self) -> None:
        if not self.is_empty(self.selected):
            self.put(self.at(self.selected) | FINISHED)
        self.selected, self.allowance, self.fired, self.phase = NOWHERE, 0, 0, COMMANDING
        if self.cluster_open:
            for slot in range(FIRST_SHIP, self.ships_end):
                if has(self.pieces[slot], MEMBER) and is_ready(self.pieces[slot], self.on_turn):
                    return
            self._close_cluster()

    def _join(self, space: i64) -> None:
        if self.phase == SELECTED:
            first = self.at(self.selected)
            self.put(first | MEMBER)
            self.selected, self.phase, self.cluster_boosted = NOWHERE, JOINING, has(first, BOOSTED)
        self.put(self.at(space) | MEMBER)
        self.cluster_boosted = self.cluster_boosted and has(self.at(space), BOOSTED)
        for slot in range(FIRST_SHIP, self.ships_end):
            if has(self.pieces[slot], MEMBER):
                self.allowance = min(self.allowance, self._allowance_in_cluster(self.pieces[slot]))

    def _shift(self, direction: i64) -> None:
        pieces, slots = self.pieces, self.slots
        for slot in range(FIRST_SHIP, self.ships_end):
            if has(pieces[slot], MEMBER):
                slots[space_of(pieces[slot])] = 0
        for slot in range(FIRST_SHIP, self.ships_end):
            if has(pieces[slot], MEMBER):
                space = self.board.step(space_of(pieces[slot]), direction)
                pieces[slot] = moved(pieces[slot], space)
                slots[space] = u8(slot)
        self.shifts += 1
        self.allowance -= 1
        self.phase = SHIFTING

    def _close_cluster(self) -> None:
        for slot in range(FIRST_SHIP, self.ships_end):
            if has(self.pieces[slot], MEMBER):
                self.pieces[slot] = self.pieces[slot] & ~MEMBER | FINISHED
        self.cluster_open = self.cluster_boosted = False
        self.shifts = 0

    def _end_turn(self) -> None:
        seat, enemy = self.on_turn, rival(self.on_turn)
        self.add_stock(POINTS, seat, self.scoring_ships(seat))
        if self.active(seat) == 0:
            self._stop(enemy, "spent")
        elif 0 < self.setup.centre <= self.points_behind(seat):
            self._stop(enemy, "centre")
        elif self.turn == self.setup.turn_limit:
            self.phase = OVER
            self.end("turn_limit")
        else:
            self.start_turn(enemy)

    def _stop(self, winner: i64, ending: str) -> None:
        self.selected, self.allowance, self.phase = NOWHERE, 0, OVER
        self.win(winner, ending)

    def copy(self) -> "Battle":
        twin = Battle(self.setup, self.slots, self.pieces, self.stocks)
        twin.follow(self)
        twin.ships_end, twin.covers = self.ships_end, self.covers
        twin.phase, twin.turn, twin.on_turn = self.phase, self.turn, self.on_turn
        twin.value, twin.rolled = self.value, self.rolled
        twin.docked, twin.boosts_left = self.docked, self.boosts_left
        twin.selected, twin.allowance, twin.shifts = self.selected, self.allowance, self.shifts
        twin.fired = self.fired
        twin.cluster_open, twin.cluster_boosted = self.cluster_open, self.cluster_boosted
        return twin

    def snapshot(self) -> dict[str, Any]:
        board, seats = self.board, (RED, BLUE)
        points = [self.stock(POINTS, seat) for seat in seats]
        return {
            "ships": {
                board.name(space_of(ship)): {
                    "seat": seat_of(ship),
                    "size": size_of(ship),
                    "boosted": has(ship, BOOSTED),
                    "covered": is_covered(ship),
                }
                for ship in self.ships()
            },
            "outers": {
                board.name(space): size_of(self.at(space))
                for space in board.outers(RED) + board.outers(BLUE)
            },
            "cores": [self.core_size(seat) for seat in seats],
            "in_play": [self.stock(IN_PLAY, seat) for seat in seats],
            "out_of_play": [self.stock(OUT_OF_PLAY, seat) for seat in seats],
            "boosters": [self.stock(BOOSTERS, seat) for seat in seats],
            **({"points": points} if self.setup.centre > 0 else {}),
        }
