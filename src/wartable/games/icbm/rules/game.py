# wartable: compiled
"""The rules of ICBM Attack.

A turn runs aim, move, MIRV check, intercept, impact, end, next wave. Each step that needs a die
stops with `phase` saying which step it is and `space` saying whose die it is.
"""

from functools import lru_cache
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from wartable.engine.options import Options
from wartable.engine.state import CHANCE, Moves, State

from .geometry import FACES, Grid, letters_in
from .notation import FIRE, FIRST_CITY, FIRST_FACE, face_of, first_aim, first_gap

DEFENDER: Final = 1
MIRV_FACE: Final = 6
MIRV_PARTS: Final = 3
RELEASE_ROW: Final = 3
"""The next wave arrives when the newest has reached this row."""

BUILDING: Final = 0
PICKING_GAPS: Final = 1
AIMING: Final = 2
MOVING: Final = 3
CHECKING_MIRVS: Final = 4
INTERCEPTING: Final = 5
OVER: Final = 6


@final
class Scenario:
    """The options of a game as plain numbers. All its positions share one."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.grid = Grid(options.number("columns"), options.number("rows"))
        self.cities: i64 = options.number("cities")
        self.must_survive: i64 = options.number("must_survive")
        self.markers: i64 = options.number("markers")
        self.waves: i64 = options.number("waves")
        self.warheads: i64 = options.number("warheads")
        self.hit: i64 = options.number("hit")
        self.mirv = options.switch("mirv")
        self.empty_sky: vec[u8] = vec[u8]([0] * self.grid.spaces)
        self.no_parts: vec[u8] = vec[u8]([0] * (self.grid.columns * self.warheads))


@lru_cache(maxsize=64)
def scenario_of(options: Options) -> Scenario:
    return Scenario(options)


def start(options: Options) -> "Attack":
    scenario = scenario_of(options)
    return Attack(scenario, scenario.empty_sky, scenario.empty_sky, scenario.no_parts)


def _count(columns: i64) -> i64:
    count: i64 = 0
    while columns:
        columns &= columns - 1
        count += 1
    return count


@final
class Attack(State):
    """A position. `cities`, `ruins` and `gaps` are sets of columns, one bit a column."""

    def __init__(
        self, scenario: Scenario, warheads: vec[u8], markers: vec[u8], parts: vec[u8]
    ) -> None:
        super().__init__(1, DEFENDER)
        self.scenario = scenario
        self.grid = scenario.grid
        self.phase: i64 = BUILDING
        self.cities: i64 = 0
        self.ruins: i64 = 0
        self.gaps: i64 = 0  # picked so far for the wave that is about to arrive
        self.turn: i64 = 0  # how many have begun
        self.wave: i64 = 0
        self.newest_row: i64 = 0
        self.airborne: i64 = 0
        self.placed: i64 = 0  # markers on the board
        self.space: i64 = 0
        self.done: i64 = 0  # in that space: warheads checked for MIRVs, or markers that engaged
        self.rolls_left: i64 = 0  # to the marker that is engaging
        self.warheads: vec[u8] = warheads[:]
        self.markers: vec[u8] = markers[:]
        # The live parts of each checked warhead on a city: a run of slots for each column.
        self.parts: vec[u8] = parts[:]

    def list_moves(self, moves: Moves) -> None:
        if self.phase == AIMING:
            if self.placed < self.scenario.markers:
                moves.add_range(first_aim(self.grid), self.grid.spaces)
            moves.add(FIRE)
        elif self.phase == BUILDING:
            self._list_columns(moves, FIRST_CITY, self.cities)
        elif self.phase == PICKING_GAPS:
            self._list_columns(moves, first_gap(self.grid), self.gaps)
        else:
            moves.add_range(FIRST_FACE, FACES)

    def _list_columns(self, moves: Moves, first: i64, taken: i64) -> None:
        for column in range(self.grid.columns):
            if taken >> column & 1 == 0:
                moves.add(first + column)

    def play(self, move: i64) -> None:
        phase = self.phase
        if phase == MOVING:
            self._move_warhead(face_of(move))
        elif move == FIRE:
            self.to_move = CHANCE
            self._next_to_move(0)
        elif phase == AIMING:
            self.markers[move - first_aim(self.grid)] += 1
            self.placed += 1
        elif phase == INTERCEPTING:
            self._roll_to_hit(face_of(move))
        elif phase == CHECKING_MIRVS:
            self._check_for_mirv(face_of(move))
        elif phase == BUILDING:
            self._place_city(move - FIRST_CITY)
        else:
            self.gaps |= 1 << (move - first_gap(self.grid))
            self._bring_wave()

    def _place_city(self, column: i64) -> None:
        self.cities |= 1 << column
        if self.standing() == self.scenario.cities:
            self._bring_wave()

    def _bring_wave(self) -> None:
        """Put a wave in row 1, once chance has picked all its gaps."""
        grid = self.grid
        if _count(self.gaps) < grid.columns - self.scenario.warheads:
            self.phase, self.to_move = PICKING_GAPS, CHANCE
            return
        for column in range(grid.columns):
            if self.gaps >> column & 1 == 0:
                self.warheads[grid.space(column, 1)] = 1
        self.airborne += self.scenario.warheads
        self.gaps = 0
        self.wave += 1
        self.newest_row = 1
        self._begin_turn()

    def _begin_turn(self) -> None:
        self.turn += 1
        self.phase, self.to_move = AIMING, DEFENDER

    def _move_warhead(self, face: i64) -> None:
        self.warheads[self.space] -= 1
        self.warheads[self.grid.landing(self.space, face)] += 1
        self._next_to_move(self.space)

    def _next_to_move(self, first: i64) -> None:
        # A warhead falls to a lower number than `first`, so none is moved twice.
        warheads = self.warheads
        for space in range(first, self.grid.spaces):
            if warheads[space] > 0:
                self.phase, self.space = MOVING, space
                return
        self.newest_row += 1
        self.next_to_check(0, 0)

    def _check_for_mirv(self, face: i64) -> None:
        slot = self.first_slot(self.space) + self.done
        self.parts[slot] = MIRV_PARTS if face == MIRV_FACE else 1
        self.next_to_check(self.space, self.done + 1)

    def next_to_check(self, first: i64, checked: i64) -> None:
        """Go on with the MIRV checks from space `first`, where `checked` are done."""
        if self.scenario.mirv:
            for space in range(first, self.grid.columns):
                if self.has_city(space) and checked < i64(self.warheads[space]):
                    self.phase, self.space, self.done = CHECKING_MIRVS, space, checked
                    return
                checked = 0
        self.next_to_engage(0, 0)

    def _roll_to_hit(self, face: i64) -> None:
        if face >= self.scenario.hit:
            self._destroy_part(self.space)
        self.rolls_left -= 1
        if self.rolls_left == 0:
            self.next_to_engage(self.space, self.done + 1)

    def _destroy_part(self, space: i64) -> None:
        if self.is_checked(space):
            slot = self._first_alive(space)
            self.parts[slot] -= 1
            if self.parts[slot] > 0:
                return
        self.warheads[space] -= 1
        self.airborne -= 1

    def next_to_engage(self, first: i64, engaged: i64) -> None:
        """Go on with the interceptions from space `first`, where `engaged` markers are done."""
        warheads, markers = self.warheads, self.markers
        for space in range(first, self.grid.spaces):
            if engaged < i64(markers[space]) and warheads[space] > 0:
                self.phase, self.space, self.done = INTERCEPTING, space, engaged
                self.rolls_left = self.live_parts(space)
                return
            engaged = 0
        self._impact()
        self.return_markers()
        self._end_turn()

    def _impact(self) -> None:
        for column in range(self.grid.columns):
            alive = i64(self.warheads[column])
            if alive == 0:
                continue
            if self.has_city(column):
                self.cities ^= 1 << column
                self.ruins |= 1 << column
            self.warheads[column] = 0
            self.airborne -= alive
            for slot in range(self.first_slot(column), self.first_slot(column + 1)):
                self.parts[slot] = 0

    def return_markers(self) -> None:
        markers = self.markers
        for space in range(self.grid.spaces):
            markers[space] = 0
        self.placed = 0

    def _end_turn(self) -> None:
        to_come = self.wave < self.scenario.waves
        if self.standing() < self.scenario.must_survive:
            self.phase = OVER
            self.end("destroyed")
        elif not to_come and self.airborne == 0:
            self.phase = OVER
            self.win(DEFENDER, "survived")
        elif to_come and (self.newest_row >= RELEASE_ROW or self.in_row(self.newest_row) == 0):
            self._bring_wave()
        else:
            self._begin_turn()

    def standing(self) -> i64:
        """How many cities stand."""
        return _count(self.cities)

    def has_city(self, space: i64) -> bool:
        return space < self.grid.columns and self.cities >> space & 1 == 1

    def in_row(self, row: i64) -> i64:
        """How many warheads are in a row."""
        count: i64 = 0
        for column in range(self.grid.columns):
            count += i64(self.warheads[self.grid.space(column, row)])
        return count

    def is_checked(self, space: i64) -> bool:
        """Whether warheads in this space get a MIRV check, and so have their parts counted."""
        return self.scenario.mirv and self.has_city(space)

    def first_slot(self, column: i64) -> i64:
        return column * self.scenario.warheads

    def _first_alive(self, column: i64) -> i64:
        slot = self.first_slot(column)
        while self.parts[slot] == 0:
            slot += 1
        return slot

    def live_parts(self, space: i64) -> i64:
        """The parts of the warhead that the next marker here would engage."""
        return i64(self.parts[self._first_alive(space)]) if self.is_checked(space) else 1

    def parts_on(self, column: i64) -> list[int]:
        """The live parts of each warhead on this city that has had its MIRV check, in order."""
        slots = range(self.first_slot(column), self.first_slot(column + 1))
        return [int(self.parts[slot]) for slot in slots if self.parts[slot] > 0]

    def aiming_key(self) -> tuple[int, int, list[int], list[int]]:
        """All that tells apart two positions of one game in which the defender is aiming."""
        warheads, markers = [int(n) for n in self.warheads], [int(n) for n in self.markers]
        return self.cities, self.wave, warheads, markers

    def copy(self) -> "Attack":
        twin = Attack(self.scenario, self.warheads, self.markers, self.parts)
        twin.follow(self)
        twin.phase, twin.space, twin.done = self.phase, self.space, self.done
        twin.cities, twin.ruins, twin.gaps = self.cities, self.ruins, self.gaps
        twin.wave, twin.newest_row, twin.airborne = self.wave, self.newest_row, self.airborne
        twin.turn, twin.placed, twin.rolls_left = self.turn, self.placed, self.rolls_left
        return twin

    def snapshot(self) -> dict[str, Any]:
        return {
            "cities": letters_in(self.cities),
            "warheads": self._by_name(self.warheads),
            "markers": self._by_name(self.markers),
            "wave": self.wave,
        }

    def _by_name(self, counts: vec[u8]) -> dict[str, int]:
        spaces = range(self.grid.spaces)
        return {self.grid.name(space): int(counts[space]) for space in spaces if counts[space] > 0}
