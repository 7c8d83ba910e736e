"""Choosing a turn: take a win if one is found, or else the best of several drafts.

Each draft is the commander's work in another mood. The evaluation picks the finalists, and those
are played on against greedy replies, with half dropped after each round. Last, the enemy's wins
are hunted for, and drafts that parry them are added until one is safe.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from librt.vecs import vec

from wartable.engine import Stream

from ..planning.draft import Draft, begin
from ..rules.game import Battle
from ..rules.notation import DONE, ROLL, SELECT, STEADY
from ..rules.position import CHOOSING, KEEPING, OVER
from ..solver.hunt import Hunter
from ..solver.search import Search
from ..solver.threats import Threat, find_threat, with_roll
from .commander import Commander
from .doctrine import Doctrine
from .evaluation import chance_to_win
from .onboarding import choose_value
from .style import Style

_GLANCE = 300
"""The work of a quick hunt."""
_NOISE = 0.05
_MOODINESS = 1.5
_SPARSE = 16
_SPARSE_EFFORT = 8
"""With so few ships on the board a longer search often settles the matter, so it gets one."""
_PARRIES = 4
_FORESEEN = 0.4
_USUAL_VALUES = range(4, 11)


@dataclass(frozen=True)
class Level:
    """How hard a bot thinks. Searches are counted in work, of which a microsecond does about 2."""

    patience: int
    drafts: int = 1
    finalists: int = 1
    hunting: int = 0
    """The search for a win of its own, after a quick look."""
    vetting: int = 0
    """The search for a win of the enemy's, after each of at most `vetted` drafts."""
    vetted: int = 0
    careless: bool = False
    """Whether it forgets its own core during an assault."""
    on_boarding: int | None = None
    """STEADY or ROLL, for a bot that always says so."""
    shunned: int = 0
    """A size of ship to do without."""


@dataclass
class Candidate:
    draft: Draft
    mood: Style
    chance: float
    """To win: the mean of the estimates so far."""
    estimates: float = 0.5
    """The first is the evaluation alone, which counts for less than a playout."""

    def update(self, chance: float) -> None:
        self.estimates += 1
        self.chance += (chance - self.chance) / self.estimates


_chance = attrgetter("chance")


class Planner:
    """Plans the rest of the turn in `state`."""

    def __init__(
        self,
        state: Battle,
        stream: Stream,
        level: Level,
        doctrine: Doctrine,
        evaluation: Sequence[float] = (),
    ) -> None:
        self.state, self.stream, self.level = state, stream, level
        self.doctrine = doctrine.careless() if level.careless else doctrine
        self.evaluation: vec[float] = vec[float](evaluation)
        self.start = begin(state)
        self.start.shunned = level.shunned
        self.hunter = Hunter(self.start, stream)
        self.commander = Commander(self.start, stream, doctrine.calm)

    def plan(self) -> list[int]:
        """Moves up to a die or the end of the turn."""
        state, level = self.state, self.level
        if state.phase == CHOOSING and level.on_boarding == ROLL:
            return [ROLL]
        if win := self._win():
            return win
        if state.phase in (CHOOSING, KEEPING) and level.on_boarding != STEADY:
            move = choose_value(state)
            if move != self.start.loading[0]:
                return [move]
        styles = self.doctrine.styles(state, level.patience)
        if level.drafts == 1:
            return self._brisk(self.commander.finish(self.hunter.closest, styles[0], _NOISE))
        return self._brisk(self._vet(self._rank(self._field(styles))).draft)

    def _brisk(self, draft: Draft) -> list[int]:
        """Its moves, less each `select; done`, which matters only in a cluster."""
        if not self.start.is_at_rest():
            return draft.moves()
        moves: list[int] = []
        for move in draft.moves():
            if move == DONE and self.state.notation.verb(moves[-1]) == SELECT:
                moves.pop()
            else:
                moves.append(move)
        return moves

    def _win(self) -> list[int] | None:
        if draft := self.hunter.hunt(self.start, _GLANCE, False):
            return draft.moves()
        if not self.level.hunting:
            return None
        search = Search(self.state, self.stream)
        work = self.level.hunting * (_SPARSE_EFFORT if len(self.state.ships()) <= _SPARSE else 1)
        search.advance(work, work // 3)
        return search.win

    def _field(self, styles: list[Style]) -> list[Candidate]:
        """Under attrition, half begin by hurting the core. The later half vary the best mood."""
        openings = (self.hunter.closest, self.start)
        field = [self._draft(opening, style) for opening in openings for style in styles]
        for count in range(len(field), self.level.drafts):
            late = 2 * count > self.level.drafts
            mood = max(field, key=_chance).mood if late else styles[count // 2 % len(styles)]
            mood = mood.varied(self.stream, _MOODINESS * self.stream.fraction())
            field.append(self._draft(openings[count % 2], mood))
        return field

    def _draft(self, opening: Draft, mood: Style) -> Candidate:
        draft = self.commander.finish(opening, mood, 4 * _NOISE * self.stream.fraction())
        return Candidate(draft, mood, chance_to_win(draft.now, draft.seat, self.evaluation))

    def _rank(self, field: list[Candidate]) -> list[Candidate]:
        """The best first. In each round all meet the same rolls."""
        field = sorted(field, key=_chance, reverse=True)
        racing, playouts = self.level.finalists, 1
        while racing > 1:
            for _ in range(playouts):
                roll, next_roll = self._usual_value(), self._usual_value()
                for candidate in field[:racing]:
                    replied = self.after_greedy_turn(candidate.draft.now, roll)
                    candidate.update(self.judge(replied, self.start.seat, next_roll))
            field[:racing] = sorted(field[:racing], key=_chance, reverse=True)
            racing, playouts = racing // 2, 2 * playouts
        return field

    def _usual_value(self) -> int:
        return _USUAL_VALUES[self.stream.below(len(_USUAL_VALUES))]

    def judge(self, state: Battle, seat: int, roll: int) -> float:
        """A seat's chance to win, at the start of a turn.

        A win in that turn counts for much but not for all: care might have stopped it.
        """
        chance = chance_to_win(state, seat, self.evaluation)
        if state.phase != OVER and self._glance(state, roll):
            chance += _FORESEEN * ((state.on_turn == seat) - chance)
        return chance

    def after_greedy_turn(self, state: Battle, roll: int) -> Battle:
        if state.phase == OVER:
            return state
        style = self.doctrine.styles(state, self.level.patience)[0]
        win = self._glance(state, roll)
        return (win or self.commander.finish(self.hunter.closest, style, _NOISE)).now

    def _glance(self, state: Battle, roll: int) -> Draft | None:
        if state.phase == CHOOSING and choose_value(state) == ROLL:
            state = with_roll(state, roll)
        return self.hunter.hunt(begin(state), _GLANCE, False)

    def _vet(self, field: list[Candidate]) -> Candidate:
        """The first candidate that leaves the enemy no win, unless a risk is worth taking."""
        best, most = field[0], -1.0
        lines: list[int] = []  # of all the threats so far, since a parry must meet them all
        ships: list[int] = []
        for _ in range(self.level.vetted):
            candidate = field.pop(0)
            threat = find_threat(candidate.draft.now, self.stream, self.level.vetting)
            chance = candidate.chance * (1 - threat.chance() if threat else 1)
            if chance > most:
                best, most = candidate, chance
            if threat is None:
                break
            threat.line = lines = sorted({*threat.line, *lines})
            threat.ships = ships = sorted({*threat.ships, *ships})
            field.insert(1, self._parry(threat))
        return best

    def _parry(self, threat: Threat) -> Candidate:
        """The best of a few drafts that block the line of this win and hit the ships in it."""
        style = self.doctrine.defence(self.state, self.level.patience)
        self.commander.threat = threat
        moods = [style.varied(self.stream, _MOODINESS) for _ in range(_PARRIES)]
        parries = [self._draft(self.start, mood) for mood in moods]
        self.commander.threat = None
        return max(parries, key=self._chance_at_a_glance)

    def _chance_at_a_glance(self, candidate: Candidate) -> float:
        threat = find_threat(candidate.draft.now, self.stream, 4 * _GLANCE)
        return candidate.chance * (1.01 - threat.chance() if threat else 1)
