# wartable: compiled
"""What the enemy could do to us, if we ended the turn as things stand."""

from typing import Final, final

from mypy_extensions import i64

from wartable.engine.state import Moves
from wartable.engine.stream import Stream

from ..planning.draft import Draft, begin, is_legal
from ..rules.game import Battle, boosts_allowed
from ..rules.geometry import rival
from ..rules.notation import (
    DETONATE,
    DOCK,
    EJECT,
    FACES,
    FIRST_FACE,
    JOIN,
    KEEP,
    ROLL,
    SELECT,
    SHOOT,
    STEADY,
)
from ..rules.pieces import CORE, has, is_ship_of
from ..rules.position import BOOSTERS, IN_PLAY
from .assault import Assault
from .search import Search, brisk_proving, shorten

_WORK_A_TRIAL: Final = 20


@final
class Threat:
    """A win for the seat whose turn begins in `start`, by `moves` from `chosen`.

    `chosen` is `start`, or the position after a roll. The first move is `steady` or `keep`.
    """

    def __init__(self, start: Battle, chosen: Battle, moves: list[int]) -> None:
        self.moves = moves[1:]
        self.roll: i64 = 0  # the least value that it takes; 0 if `steady` will do
        self.ships: list[int] = []  # where those that take part stand, or will dock
        self.targets: list[int] = []
        self.line: list[int] = []  # from the core's dock out to where the last shot is fired
        notation, board = start.notation, start.board
        state, seat = chosen.copy(), start.on_turn
        docked: i64 = 0
        boosted: i64 = 0
        for move in moves:
            verb, space = notation.verb(move), notation.space(move)
            taking_part = verb in (SELECT, JOIN, EJECT) and is_ship_of(start.at(space), seat)
            if (verb == DOCK or taking_part) and space not in self.ships:
                self.ships.append(space)
            elif verb in (SHOOT, DETONATE) and space not in self.targets:
                self.targets.append(space)
            if verb == SHOOT and has(state.at(space), CORE):
                self.line = _line(state, board.core(rival(seat)), state.selected)
            docked += i64(verb == DOCK)
            boosted += i64(verb == DOCK and notation.boosts(move))
            state.play(move)
        self.ending = state.ending
        if chosen.rolled and (boosted > 0 or docked > start.setup.steady_dock):
            self.roll = docked
            while boosts_allowed(self.roll) < boosted:
                self.roll += 1

    def works_in(self, start: Battle) -> bool:
        """Whether the same moves win another turn that is about to begin."""
        state, buffer = with_value(start, self.roll), Moves()
        state.play(KEEP if self.roll else STEADY)
        for move in self.moves:
            if not is_legal(state, move, buffer):
                return False
            state.play(move)
        return state.winners == 1 << start.on_turn

    def chance(self) -> float:
        return chance_of_value(self.roll, 0)


def chance_of_value(least: i64, first: i64) -> float:
    """That the value will be high enough, with a reroll after any roll that is not.

    `first` is the first roll, or 0 if that is still to come.
    """
    if first >= least:
        return 1.0
    if first != 0:
        return float(max(FACES + 1 - (2 * least - first), i64(0))) / float(FACES)
    total = 0.0
    for face in range(1, FACES + 1):
        total += chance_of_value(least, face)
    return total / float(FACES)


def _line(state: Battle, core: i64, post: i64) -> list[int]:
    direction = state.board.direction(core, post)
    space = state.board.step(core, direction)
    line: list[int] = []
    while space != post:
        space = state.board.step(space, direction)
        line.append(space)
    return line


def with_value(start: Battle, face: i64) -> Battle:
    """A copy of a turn's start, after this roll. With 0, nothing is rolled."""
    state = start.copy()
    if face != 0:
        state.play(ROLL)
        state.play(FIRST_FACE + face - 1)
    return state


def roll_helps(start: Battle, face: i64) -> bool:
    """Whether this roll would allow something in this turn that `steady` does not."""
    seat = start.on_turn
    boosts = boosts_allowed(face) > 0 and start.stock(BOOSTERS, seat) > 0
    docks = min(face, start.stock(IN_PLAY, seat))
    return docks > start.setup.steady_dock or (boosts and docks > 0)


@final
class Lookout:
    """Searches a turn that is about to begin for its likeliest win. Asked again, it carries on."""

    def __init__(self, start: Battle, stream: Stream) -> None:
        self.start = start
        self.stream = stream
        self.threat: Threat | None = None
        self._face: i64 = FACES if roll_helps(start, FACES) else 0
        self._chosen = with_value(start, self._face)
        self.assault = Assault(begin(self._chosen), stream)
        """For the highest roll with which no win is known yet."""
        self._steady: Assault | None = None
        self.work: i64 = 0
        """What its searches have taken so far."""

    def chance(self) -> float:
        threat = self.threat
        return 0.0 if threat is None else threat.chance()

    def is_sure(self) -> bool:
        threat = self.threat
        return threat is not None and threat.roll == 0

    def note(self, threat: Threat) -> None:
        """Take in a win, and from now on look only for a likelier one."""
        self.threat = threat
        if threat.roll != 0:
            self._face = threat.roll - 1 if roll_helps(self.start, threat.roll - 1) else 0
            self._chosen = with_value(self.start, self._face)
            self.assault = Assault(begin(self._chosen), self.stream)

    def recall(self, threats: list[Threat]) -> None:
        """Try the wins that were found in other positions."""
        for threat in threats:
            known = self.threat
            if (known is None or threat.roll < known.roll) and threat.works_in(self.start):
                self.note(threat)

    def look(self, trials: i64, patience: i64) -> None:
        while not self.is_sure():
            found = self._plan(self.assault, trials, patience)
            if found is None:
                break
            self.note(Threat(self.start, self._chosen, found.moves()))
        if not self.is_sure() and self._face != 0 and self.assault.shortfall() <= 1:
            steady = self._steady or Assault(begin(self.start), self.stream)
            self._steady, found = steady, self._plan(steady, trials, patience)
            if found is not None:
                self.note(Threat(self.start, self.start, found.moves()))

    def _plan(self, assault: Assault, trials: i64, patience: i64) -> Draft | None:
        before = assault.trials
        found = assault.search(trials, patience)
        self.work += _WORK_A_TRIAL * (assault.trials - before)
        return found

    def dig(self, work: i64) -> None:
        """Search with the hunt and the proof as well, if a win with `steady` is anywhere near."""
        if not self.is_sure() and (self._steady or self.assault).is_near():
            search = Search(self.start, self.stream)
            search.advance(work * 7 // 8, brisk_proving(self.start, work // 8))
            self.work += search.hunter.work * 8 // 7
            if search.win is not None:
                self.note(Threat(self.start, self.start, search.win))

    def shortest(self) -> Threat | None:
        """The threat, without the moves that it can do without."""
        threat = self.threat
        if threat is None:
            return None
        chosen = with_value(self.start, threat.roll)
        moves = shorten(chosen, [KEEP if threat.roll else STEADY, *threat.moves])
        return Threat(self.start, chosen, moves)
