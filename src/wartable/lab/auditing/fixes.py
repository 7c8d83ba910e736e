"""The search for the smallest change of options that mends a flaw.

The best of many tries is flattered by its luck. So a pick is measured again on a fresh seed, and
then surveyed for every other flaw. If it fails either, the search goes on. A pick that mends the
flaw for the first player, and leaves the stronger only part of it, is kept until one does better.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import inf

from wartable.engine import Variant
from wartable.engine.stream import MAX_SEED
from wartable.lab.auditing.candidates import Candidates
from wartable.lab.auditing.evidence import LEANS, Verdict
from wartable.lab.auditing.job import FAILED
from wartable.lab.auditing.series import Playing, Series, Setup
from wartable.lab.auditing.survey import Survey
from wartable.lab.running.batch import Player
from wartable.lab.statistics.intervals import Z
from wartable.lab.studies.wording import name_changes

_MOST_TRIES = 70
_SEARCH_SECONDS, _SECONDS_TO_IMPROVE = 200, 40
"""What a quick audit spends on finding a fix, and on finding a better one than it has."""
_MOST_PICKS, _MOST_SURVEYS = 8, 3


@dataclass
class Search:
    """What the search for one flaw's fix came to."""

    fix: Survey | None = None
    """The survey of the mended game, on a fresh seed."""
    partial: bool = False
    """Whether `fix` leaves some of the flaw to the stronger player."""
    uncovers: list[Verdict] = field(default_factory=list)
    """Flaws of the mended game that the unchanged one could not have shown."""
    harmful: list[tuple[Survey, list[Verdict]]] = field(default_factory=list)
    """Changes that mend it, each with the flaws that it causes."""
    tried: int = 0
    thorough: bool = False
    """Whether the search ended for lack of ideas, and not of time."""

    @property
    def succeeded(self) -> bool:
        return self.fix is not None and not self.partial


class Fixer:
    def __init__(self, series: Series, survey: Survey) -> None:
        self._series = series
        self._base = survey
        self._surveys: dict[Variant, Survey] = {}
        self._fresh: dict[Variant, Setup] = {}

    def search(self, verdict: Verdict, earlier: Iterable[Variant]) -> Playing[Search]:
        """`earlier` are the fixes of worse flaws. One change that mends two is the best of all."""
        setup, series, search = self._base.setup, self._series, Search()
        candidates, bot = Candidates(setup.variant), verdict.witness(setup)
        for variant in earlier:
            yield from self._confirm(verdict, variant, bot, search)
            if search.succeeded:
                return search
        began = series.seconds
        for _ in range(_MOST_PICKS):
            yield from self._explore(verdict, candidates, bot, began, search)
            if not (pick := candidates.best) or len(search.harmful) >= _MOST_SURVEYS:
                break
            spent = series.seconds
            failed_with = yield from self._confirm(verdict, pick, bot, search)
            began += series.seconds - spent
            if search.succeeded:
                break
            if failed_with:
                candidates.misses[pick], bot = inf, failed_with
            else:
                candidates.refused.add(pick)
        search.tried, search.thorough = len(candidates.misses), not candidates.propose()
        return search

    def _explore(
        self, verdict: Verdict, candidates: Candidates, bot: Player, began: float, search: Search
    ) -> Playing[None]:
        setup, series = self._base.setup, self._series
        while len(candidates.misses) < _MOST_TRIES:
            allowed = _SECONDS_TO_IMPROVE if candidates.best or search.fix else _SEARCH_SECONDS
            if series.seconds - began > series.effort * allowed:
                return
            if variant := candidates.propose():
                series.doing = f"Trying {name_changes(setup.variant, variant)}"
                trial = replace(setup, variant=variant, trying=True)
                candidates.misses[variant] = yield from self._miss(verdict, trial, bot)
                continue
            # No option mends it alone, so add a second to the one that helps most.
            nearest = min(candidates.misses, key=candidates.misses.__getitem__, default=None)
            if candidates.best or candidates.start != setup.variant or not nearest:
                return
            if not 0 < candidates.misses[nearest] < 0.7 * verdict.evidence.miss:
                return
            candidates.start = nearest

    def _miss(self, verdict: Verdict, setup: Setup, bot: Player) -> Playing[float]:
        """Rules that raise in random play mend nothing."""
        (tally,) = (yield from self._series.reach(setup.self_play("random"), 2)).tallies
        if any(outcome.ending == FAILED for outcome in tally.outcomes):
            return inf
        return (yield from verdict.flaw.miss(self._series, setup, bot))

    def _confirm(
        self, verdict: Verdict, variant: Variant, bot: Player, search: Search
    ) -> Playing[Player | None]:
        """Test a pick, and note the result in `search`. Gives the bot for which the flaw stays."""
        base, series = self._base, self._series
        seed = (base.setup.seed + 1 + len(self._fresh)) % (MAX_SEED + 1)
        fresh = replace(base.setup, variant=variant, seed=seed, trying=True)
        setup = self._fresh.setdefault(variant, fresh)
        series.doing = f"Confirming {name_changes(base.setup.variant, variant)}"
        if (yield from self._miss(verdict, setup, bot)):
            return bot
        if variant not in self._surveys:
            self._surveys[variant] = Survey(setup)
            yield from self._surveys[variant].run(series, series.doing)
        survey = self._surveys[variant]
        if any(each.ending == FAILED for tally in survey.self_play for each in tally.outcomes):
            return bot
        again = next((each for each in survey.verdicts if _is_back(verdict, each)), None)
        # A flaw that the unchanged game nearly showed is not the fix's doing.
        old = [
            v.flaw for v in base.verdicts if any(e and e.doubt > 0 for e in (v.first, v.stronger))
        ]
        new = [each for each in survey.found if each.flaw not in old]
        harm = verdict.flaw.harm(verdict.evidence)
        harmless = all(v.flaw.kind in base.blind and v.flaw.harm(v.evidence) < harm for v in new)
        if again:
            if harmless and not search.fix and _is_lessened(verdict, again):
                search.fix, search.uncovers, search.partial = survey, new, True
            return again.witness(setup) if again.status == "found" else setup.bots[1]
        if harmless:
            search.fix, search.uncovers, search.partial = survey, new, False
        else:
            search.harmful.append((survey, new))
        return None


def _is_back(verdict: Verdict, again: Verdict) -> bool:
    """Whether the mended game shows the flaw, or the stronger player's games of it lean so."""
    if again.status == "found" and again.flaw.subject == verdict.flaw.subject:
        return True
    lingers = again.stronger is not None and again.stronger.doubt > LEANS
    return again.flaw == verdict.flaw and verdict.flaw.in_self_play and lingers


def _is_lessened(verdict: Verdict, again: Verdict) -> bool:
    """Whether the first player is rid of it, and the stronger has clearly less than was found."""
    if again.flaw != verdict.flaw or not (verdict.by_first and again.first and again.stronger):
        return False
    return not again.first.miss and again.stronger.beyond(verdict.evidence.estimate.value) < -Z
