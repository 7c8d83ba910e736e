# wartable: compiled
"""Choosing a turn: take a win if one is found, or else the best of several drafts.

Each draft is the commander's work in another mood. The evaluation picks the finalists, and those
are played on against greedy replies, with half dropped after each round. Last, the enemy's wins
are hunted for, and drafts that parry them are added until one is safe.
"""

from dataclasses import dataclass
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from wartable.engine.stream import Stream

from ..notation import ROLL, STEADY
from ..planning.draft import Draft, begin
from ..position import CHOOSING, KEEPING, OVER
from ..rules import Battle
from ..solver.hunt import Hunter
from ..solver.search import Search
from ..solver.threats import Threat, find_threat, with_roll
from .commander import Commander
from .doctrine import Doctrine
from .evaluation import chance_to_win
from .onboarding import choose_value
from .style import Style

_GLANCE: Final = 300
"""The work of a quick hunt."""
_NOISE: Final = 0.05
_MOODS: Final = 1.5
_PARRIES: Final = 4
_FORESEEN: Final = 0.4
_LOWEST_ROLL: Final = 4
_USUAL_ROLLS: Final = 7
"""With rerolls, most values are 4 to 10."""


@dataclass(frozen=True)
class Level:
    """How hard a bot thinks. Hunting is counted in a scout's work, of a microsecond or so."""

    drafts: int = 1
    finalists: int = 1
    replies: int = 0
    """How many turns ahead a finalist is played."""
    hunting: int = 0
    """For a win of its own, after a quick look."""
    vetting: int = 0
    """For a win of the enemy's, after each draft that it would choose."""
    vetted: int = 0
    on_boarding: int | None = None
    """STEADY or ROLL, for a bot that always says so."""
    shunned: int = 0
    """A size of ship to do without."""


@final
class Candidate:
    def __init__(self, draft: Draft, mood: Style, chance: float) -> None:
        self.draft = draft
        self.mood = mood
        self.chance = chance  # to win: the mean of the estimates so far
        self.estimates = 0.5  # the evaluation alone counts for less than a playout

    def update(self, chance: float) -> None:
        self.estimates += 1.0
        self.chance += (chance - self.chance) / self.estimates


def _chance(candidate: Candidate) -> float:
    return candidate.chance


@final
class Planner:
    """Plans for any position of the game that `state` belongs to."""

    def __init__(
        self, state: Battle, stream: Stream, level: Level, doctrine: Doctrine, weights: list[float]
    ) -> None:
        draft = begin(state)
        self.stream = stream
        self.level = level
        self.doctrine = doctrine
        self.weights: vec[float] = vec[float](weights)
        self.hunter = Hunter(draft, stream)
        self.commander = Commander(draft, stream, doctrine.calm)

    def plan(self, state: Battle) -> list[int]:
        """Moves for the seat to move, up to a die or the end of its turn."""
        level = self.level
        if state.phase == CHOOSING and level.on_boarding == ROLL:
            return [ROLL]
        start = begin(state)
        start.shunned = level.shunned
        win = self.hunter.hunt(start, _GLANCE, False)
        if win is not None:
            return win.moves()
        openings = [self.hunter.closest, start]
        if level.hunting > 0:
            search = Search(state, self.stream)
            search.advance(level.hunting, level.hunting // 4)
            if search.win is not None:
                return search.win
        if state.phase in (CHOOSING, KEEPING) and level.on_boarding != STEADY:
            move = choose_value(state)
            if move != start.loading[0]:
                return [move]
        return self._choose(openings).moves()

    def _choose(self, openings: list[Draft]) -> Draft:
        style = self.doctrine.style(openings[1].now)
        if self.level.drafts == 1:
            return self.commander.finish(openings[0], style, _NOISE)
        field = [self._draft(opening, style) for opening in openings]
        while len(field) < self.level.drafts:
            late = 2 * len(field) > self.level.drafts
            mood = max(field, key=_chance).mood if late else style
            spread = _MOODS * self.stream.fraction()
            field.append(self._draft(openings[len(field) % 2], mood.varied(self.stream, spread)))
        return self._vet(self._rank(field), openings[1]).draft

    def _draft(self, opening: Draft, mood: Style) -> Candidate:
        draft = self.commander.finish(opening, mood, 4.0 * _NOISE * self.stream.fraction())
        return Candidate(draft, mood, chance_to_win(draft.now, draft.seat, self.weights))

    def _rank(self, field: list[Candidate]) -> list[Candidate]:
        """The best first."""
        field = sorted(field, key=_chance, reverse=True)
        racing: i64 = self.level.finalists
        playouts: i64 = 1
        while racing > 1:
            for _ in range(playouts):
                dice = self.stream.word()
                for candidate in field[:racing]:
                    draft = candidate.draft
                    candidate.update(self.play_on(draft.now, draft.seat, self.level.replies, dice))
            field = sorted(field[:racing], key=_chance, reverse=True) + field[racing:]
            racing, playouts = racing // 2, 2 * playouts
        return field

    def play_on(self, state: Battle, seat: i64, turns: i64, dice: i64) -> float:
        """A seat's chance to win after this many greedy turns, the present one among them.

        `dice` holds the rolls. A win in the turn after those counts for much but not for all,
        since a careful player might have stopped it.
        """
        for _ in range(turns):
            if state.phase != OVER:
                draft = self._glance(state, dice)
                if draft is None:
                    style = self.doctrine.style(state)
                    draft = self.commander.finish(self.hunter.closest, style, _NOISE)
                state, dice = draft.now, dice // _USUAL_ROLLS
        chance = chance_to_win(state, seat, self.weights)
        if state.phase != OVER and self._glance(state, dice) is not None:
            chance += _FORESEEN * (float(state.on_turn == seat) - chance)
        return chance

    def _glance(self, state: Battle, dice: i64) -> Draft | None:
        if state.phase == CHOOSING and choose_value(state) != STEADY:
            state = with_roll(state, _LOWEST_ROLL + dice % _USUAL_ROLLS)
        return self.hunter.hunt(begin(state), _GLANCE, False)

    def _vet(self, field: list[Candidate], start: Draft) -> Candidate:
        """The first candidate that leaves the enemy no win, unless a risk is worth taking."""
        best, most = field[0], -1.0
        for _ in range(self.level.vetted):
            if not field:
                break
            candidate = field.pop(0)
            threat = find_threat(candidate.draft.now, self.stream, self.level.vetting)
            chance = candidate.chance * (1.0 if threat is None else 1.0 - threat.chance())
            if chance > most:
                best, most = candidate, chance
            if threat is None:
                break
            field.insert(min(1, len(field)), self._parry(start, threat))
        return best

    def _parry(self, start: Draft, threat: Threat) -> Candidate:
        """The best of a few drafts that block the line of this win and hit the ships in it."""
        self.commander.threat = threat
        moods = [self.doctrine.calm.varied(self.stream, _MOODS) for _ in range(_PARRIES)]
        parries = [self._draft(start, mood) for mood in moods]
        self.commander.threat = None
        for parry in parries:
            if find_threat(parry.draft.now, self.stream, 4 * _GLANCE) is not None:
                parry.chance *= 0.5
        return max(parries, key=_chance)
