"""Searching for the best way to finish a turn whose value is settled.

Whole turns are evolved. The first are the commander's work in each style of the portfolio, after
various openings. Later ones take a good turn, leave out some of its goes, and let the commander
finish it again in another mood. The evaluation ranks them. The best then race against the enemy's
replies, which come from a small search of the same kind. Last, the leader is searched hard for a
win of the enemy's; each win that is found is tried on every other turn, and calls for a parry.
"""

from dataclasses import dataclass, field
from operator import attrgetter

from wartable.engine import Stream

from ..planning.draft import Draft, begin, fingerprint
from ..rules.geometry import NOWHERE, rival
from ..rules.notation import ROLL
from ..solver.threats import Threat, with_value
from .campaign import campaign_for
from .commander import Commander
from .evaluation import Appraisal
from .knowledge import Knowledge
from .levels import Level
from .onboarding import choose_value
from .openings import Openings
from .style import Style

_MOODINESS = 1.6
_NOISE = 0.25
_FRESH_SHARE = 0.35
_SECOND_LOOK = 200
_MOST_THREATS = 12
_WORK_A_DRAFT = 1_500
_REPLY = Level(drafts=5)
_FORESEEN = 0.35
"""A win against the best of a few replies counts for this much: a better one might stop it."""
_OWN_SAY = 0.8
"""The weight of a turn's own evaluation, where that of each reply is 1."""
_USUAL_ROLLS = (7, 5, 9, 6, 10, 4, 8)


@dataclass(eq=False)
class Candidate:
    draft: Draft
    style: int
    mood: Style
    appraisal: Appraisal
    bonus: float
    """What it does for a campaign."""
    trials: int = 0
    """How many assaults have been planned against it."""
    replies: list[float] = field(default_factory=list)
    value: float = 0.0
    """From -1 to 1. Below that come turns that leave a win, a long one first, and lost ones."""

    def is_safe(self) -> bool:
        """Whether the game is not lost by it, and no win against it is known."""
        return self.value > -1 and self.appraisal.risk() == 0

    def work(self) -> int:
        """What the search for a win against it has taken."""
        return self.appraisal.lookout.work if self.appraisal.lookout else 0

    def revalue(self) -> None:
        appraisal = self.appraisal
        risk, threat = appraisal.risk(), appraisal.threat()
        if threat and risk == 1:
            self.value = -1 - 1 / len(threat.moves)
            return
        if appraisal.state.winners == 1 << rival(self.draft.seat):
            self.value = -3 - int(appraisal.state.points_behind(self.draft.seat)) / 100
            return
        own = appraisal.estimate * (1 if appraisal.state.on_turn == self.draft.seat else -1)
        mean = (_OWN_SAY * own + sum(self.replies)) / (_OWN_SAY + len(self.replies))
        mean += self.bonus
        self.value = mean - risk * (1 + mean)


_value = attrgetter("value")


class TurnSearch:
    """`field` holds the best turns that have been tried, in order."""

    def __init__(self, start: Draft, stream: Stream, level: Level, knowledge: Knowledge) -> None:
        self.start, self.stream, self.level, self.knowledge = start, stream, level, knowledge
        self.portfolio = knowledge.portfolio
        self.campaign = campaign_for(start.now) if level.parries else None
        if self.campaign:
            self.portfolio = [self.portfolio[0], *[self.campaign.style(self.portfolio[0])] * 3]
        self.commander = Commander(start, stream, self.portfolio[0])
        self.commander.lapses, self.commander.combines = level.lapses, level.combines
        self.openings = Openings(start, stream)
        self.field: list[Candidate] = []
        self.threats: list[Threat] = []
        self._seen: set[int] = set()
        self._drafts_a_parry = max(6, level.drafts // 8)

    def best(self) -> Candidate:
        self.evolve(self.level.drafts)
        self._race()
        return self._vet()

    def evolve(self, drafts: int) -> None:
        for count in range(drafts):
            if count < max(2, _FRESH_SHARE * drafts) or self.stream.below(8) == 0:
                self._draft_afresh(count)
            else:
                self._vary(self._parent())

    def _parent(self) -> Candidate:
        luck = self.stream.fraction()
        return self.field[int(min(len(self.field), 1 + len(self._seen) // 8, 12) * luck * luck)]

    def _draft_afresh(self, count: int) -> None:
        stream, portfolio = self.stream, self.portfolio
        style, plain = count % len(portfolio), count < len(portfolio)
        mood = portfolio[style].varied(stream, 0.4 if plain else _MOODINESS * stream.fraction())
        opening = self.start if count == 0 or not self.level.combines else self._opening()
        threat = self.threats[-1] if self.threats and stream.below(2) else None
        self._finish(opening, style, mood, threat, rallies=not plain)

    def _opening(self) -> Draft:
        setup, openings = self.start.now.setup, self.openings
        kinds = [openings.raid] * 3 + [openings.merger] + [openings.siege] * 3 * setup.attrition
        kinds += [openings.bastion] * (3 if setup.centre else 1)
        choice = self.stream.below(len(kinds) + 4)
        return kinds[choice]() if choice < len(kinds) else self.start

    def _vary(self, parent: Candidate) -> None:
        stream, portfolio = self.stream, self.portfolio
        style, mood = parent.style, parent.mood
        if stream.below(3) == 0:
            style = stream.below(len(portfolio))
            mood = portfolio[style]
        mood = mood.varied(stream, _MOODINESS * stream.fraction())
        threat = parent.appraisal.threat()
        self._finish(self.openings.part_of(parent.draft), style, mood, threat, rallies=True)

    def _finish(
        self, opening: Draft, style: int, mood: Style, threat: Threat | None, rallies: bool
    ) -> None:
        commander, stream = self.commander, self.stream
        rallies = rallies and stream.below(3) == 0
        commander.threat = threat
        commander.rally = stream.below(self.start.now.board.spaces) if rallies else NOWHERE
        self.enter(commander.finish(opening, mood, _NOISE * stream.fraction()), style, mood)

    def enter(self, draft: Draft, style: int, mood: Style) -> None:
        """Add a whole turn to the field, unless it has been tried."""
        if (key := fingerprint(draft.now)) in self._seen:
            return
        self._seen.add(key)
        appraisal = Appraisal(draft.now, self.knowledge.network, self.threats)
        bonus = self.campaign.worth(draft.now) if self.campaign else 0.0
        candidate = Candidate(draft, style, mood, appraisal, bonus)
        candidate.revalue()
        contends = len(self.field) < 3 or candidate.value > self.field[2].value
        self.field.append(candidate)
        self._look(candidate, _SECOND_LOOK if contends and self.level.trials > _SECOND_LOOK else 0)

    def _look(self, candidate: Candidate, trials: int, work: int = 0) -> None:
        """Search for a win against it, up to so many trials in all, and rank the field again."""
        lookout = candidate.appraisal.lookout
        if lookout and trials > candidate.trials:
            lookout.look(trials - candidate.trials, trials // 5)
            candidate.trials = trials
        if lookout and work:
            lookout.dig(work)
        threat = candidate.appraisal.threat()
        if threat and threat not in self.threats:
            self.threats = [*self.threats[1 - _MOST_THREATS :], threat]
            for other in self.field:
                if other.appraisal.lookout:
                    other.appraisal.lookout.recall([threat])
                    other.revalue()
        candidate.revalue()
        self.field.sort(key=_value, reverse=True)
        del self.field[max(30, 2 * self.level.finalists) :]

    def _race(self) -> None:
        """Half are dropped after each round, in which all meet the same rolls."""
        racing, rounds, played = self.field[: self.level.finalists], 1, 0
        for candidate in racing if len(racing) > 1 else []:
            self._look(candidate, self.level.trials // 8)
        while len(racing := [each for each in racing if each.value > -1]) > 1:
            for _ in range(rounds):
                roll, seed = _USUAL_ROLLS[played % len(_USUAL_ROLLS)], self.stream.word()
                played += 1
                for candidate in racing:
                    candidate.replies.append(self._after_reply(candidate, roll, seed))
                    candidate.revalue()
            racing = sorted(racing, key=_value, reverse=True)[: len(racing) // 2]
            rounds *= 2

    def _after_reply(self, candidate: Candidate, roll: int, seed: int) -> float:
        state, seat = candidate.draft.now, self.start.seat
        if state.to_move != rival(seat):
            return candidate.appraisal.value(seat)
        chosen = with_value(state, roll if choose_value(state) == ROLL else 0)
        search = TurnSearch(begin(chosen), Stream(seed), _REPLY, self.knowledge)
        search.evolve(_REPLY.drafts)
        if search.field[0].appraisal.risk() > 0:
            search.evolve(2 * _REPLY.drafts)
        if search.field[0].appraisal.risk() == 1:
            own = -candidate.appraisal.estimate
            return own + _FORESEEN * (1 - own)
        return -search.field[0].value

    def _vet(self) -> Candidate:
        """The best turn that has been searched as hard as this level does.

        Once the level's work is spent, half as much again may go on parries and shorter searches.
        """
        level, vetted, left = self.level, list[Candidate](), self.level.vetting
        for parries in range(level.parries, -1, -1):
            unvetted = [each for each in self.field if each not in vetted]
            if not unvetted:
                break
            leader = max(unvetted, key=_standing)
            before = leader.work()
            if left < 0 < level.vetting:
                self._look(leader, level.trials // 6)
            else:
                self._look(leader, level.trials, max(0, left * 2 // 3))
            left -= leader.work() - before + _WORK_A_DRAFT * self._drafts_a_parry
            vetted.append(leader)
            if leader.is_safe() or left < -level.vetting // 2 < 0:
                break
            if parries:
                self._parry(leader)
        return max(vetted, key=_value)

    def _parry(self, refuted: Candidate) -> None:
        """More drafts: calm ones, and variations that meet the win which refuted this one."""
        for count in range(self._drafts_a_parry):
            if count % 3 == 0:
                self._draft_afresh(len(self.portfolio) * (1 + self.stream.below(9)))
            else:
                self._vary(refuted if count % 3 == 1 else self._parent())


def _standing(candidate: Candidate) -> tuple[int, float]:
    """How far a safe turn came in the race, and then how good it is."""
    return len(candidate.replies) if candidate.is_safe() else 0, candidate.value
