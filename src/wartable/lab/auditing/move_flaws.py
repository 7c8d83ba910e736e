"""The flaws of a single move or piece: it dominates, or it is never worth using.

Probes of positions raise a suspicion (`usage.probe`), and whole games settle it: a bot that is made
to use the piece always, or never, meets bots that choose freely.

One card of several is always the highest and one the lowest. So a piece that is only sometimes on
offer must also stand further from the rest of its family than those lie apart.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import hypot, sqrt

from wartable.lab.auditing.evidence import (
    EARLY,
    MORE,
    SHOWN,
    Evidence,
    Flaw,
    is_plain,
    rate_of,
    read_contest,
    share_at,
)
from wartable.lab.auditing.flaws import among, in_contest
from wartable.lab.auditing.job import AuditJob
from wartable.lab.auditing.pieces import Piece, pieces_of
from wartable.lab.auditing.players import Habit
from wartable.lab.auditing.series import FEW, MANY, Playing, Series, Setup, total
from wartable.lab.auditing.usage import THOUSANDTHS
from wartable.lab.running.batch import Player, name_of
from wartable.lab.running.tally import Tally, Totals
from wartable.lab.statistics.formatting import percent
from wartable.lab.statistics.intervals import Z
from wartable.lab.statistics.measures import Measure

_FEWEST_POSITIONS, _FEWEST_HOLDERS = 8, 10
_NEVER_SEEN = 0.05
_APART = 2.5
"""The standard errors by which a piece must stand apart from its family."""

Family = Mapping[str, tuple[float, float]]
"""A figure for each piece of a family, with its standard error."""


def _apart(family: Family, name: str, side: int) -> float:
    """How surely a piece lies further above (1) or below (-1) the others than those lie apart.

    It is in standard errors, and about 0 for the top of an even scale of three.
    """
    own, own_error = family[name]
    others = sorted((side * value, error) for key, (value, error) in family.items() if key != name)
    (far, far_error), (near, near_error) = others[0], others[-1]
    return (side * own - 2 * near + far) / hypot(own_error, 2 * near_error, far_error, 1e-9)


@dataclass(frozen=True)
class Probed:
    """What the probes of some games say of a piece."""

    piece: Piece
    tally: Tally
    family: Family
    """The worth of each piece of its family that was probed."""

    @classmethod
    def all(cls, setup: Setup, tally: Tally) -> dict[str, "Probed"]:
        families: dict[str, dict[str, tuple[float, float]]] = {}
        found = {}
        for name, piece in pieces_of(setup.variant).items():
            if (times := total(tally, f"probed:{name}")) >= _FEWEST_POSITIONS:
                found[name] = cls(piece, tally, families.setdefault(piece.family, {}))
                worth, error = found[name].sum("worth"), found[name].error("worth")
                families[piece.family][name] = worth / times, error / times
        return found

    def sum(self, name: str) -> int:
        return total(self.tally, f"{name}:{self.piece.name}")

    def error(self, name: str) -> float:
        """The standard error of a sum. The positions of one game count as a single draw."""
        squares = self.tally.squares[f"{name}:{self.piece.name}", 0]
        return sqrt(1 + squares - self.sum(name) ** 2 / self.tally.games)

    def errors(self, name: str) -> float:
        return self.sum(name) / self.error(name)

    @property
    def merit(self) -> float:
        """From 0, for a piece that is never the better choice, to 1, for one that always is."""
        gain, loss = max(0, self.sum("gain")), max(0, self.sum("loss"))
        return gain / (gain + loss) if gain + loss else 0.5

    def stands_out(self, side: int, by: float = _APART) -> bool:
        """Whether it is more than just the top (1) or the bottom (-1) of its family."""
        on_a_scale = self.piece.is_number and len(self.family) > 4
        always = self.sum("probed") >= 0.9 * total(self.tally, f"family:{self.piece.family}")
        if len(self.family) < 3 or (always and not on_a_scale):
            return always or side < 0
        return _apart(self.family, self.piece.name, side) > by

    @property
    def looks_dominant(self) -> bool:
        return self.errors("gap") > SHOWN and self.merit > 0.9 and self.stands_out(1)

    @property
    def looks_useless(self) -> bool:
        never_better = self.merit < 0.08 and self.errors("gain") < Z
        return self.errors("gap") < -SHOWN and never_better and self.stands_out(-1)

    def is_ordinary(self, side: int) -> bool:
        """Whether it is well clear of looking dominant (1) or useless (-1)."""
        level = side * self.sum("gap") < 0.15 * self.sum("stakes")
        mixed = self.merit < 0.75 if side > 0 else self.merit > 0.08 and self.errors("gain") > Z
        return level or mixed or not self.stands_out(side, by=0)


@dataclass(frozen=True)
class _OfAPiece(Flaw):
    piece: str

    @property
    def subject(self) -> str:
        return f"{self.kind} {self.piece}"


@dataclass(frozen=True)
class _Habitual(_OfAPiece):
    """A flaw that shows in how a bot with a habit fares."""

    in_self_play = False

    def _contest(self, series: Series, setup: Setup, always: bool) -> Playing[Evidence | None]:
        """The first player with the habit, against a limit just short of level."""
        job = setup.contest(Habit(setup.bots[0], self.piece, always), setup.bots[0])
        for share in (*EARLY[1:], 1):
            totals = yield from series.play(job, MANY, share)
            evidence = read_contest(setup, job, totals, "Wins", limit=0.46, goal=0.5)
            if is_plain(evidence) or (evidence and evidence.doubt < -1):
                break
        return evidence

    def _probed_miss(self, series: Series, setup: Setup, side: int) -> Playing[float]:
        if self.piece not in pieces_of(setup.variant):
            return 0.0
        for share in (1 / 3, 1):
            (tally,) = (yield from series.play(setup.probes(), FEW, share)).tallies
            probed = Probed.all(setup, tally).get(self.piece)
            if probed and (probed.looks_dominant if side > 0 else probed.looks_useless):
                break
        return float(not probed or not probed.is_ordinary(side))


@dataclass(frozen=True)
class Dominant(_Habitual):
    kind = "dominant"

    def job(self, setup: Setup, bot: Player) -> AuditJob:
        return setup.contest(Habit(bot, self.piece, always=False), bot)

    def read(self, setup: Setup, job: AuditJob, totals: Totals) -> Evidence | None:
        label = f"Wins of a player who refuses “{self.piece}”"
        return read_contest(setup, job, totals, label, limit=0.35, goal=0.4)

    def support(self, series: Series, setup: Setup) -> Playing[tuple[bool, str]]:
        always = yield from self._contest(series, setup, always=True)
        if not always:
            return False, ""
        return always.doubt < Z, f"One that takes it every time, unthinking, wins {always.said}."

    def miss(self, series: Series, setup: Setup, bot: Player) -> Playing[float]:
        return self._probed_miss(series, setup, 1)

    def title(self, setup: Setup) -> str:
        return f"“{self.piece}” dominates"

    def describe(self, setup: Setup, bot: str, evidence: Evidence) -> str:
        return (
            "Whenever it is on offer it is the best move, so there is nothing to decide. "
            f"The {bot} bot, made to refuse it, wins only "
            f"{in_contest(setup, evidence, 'free choice')}."
        )

    def harm(self, evidence: Evidence) -> float:
        return 0.95 - 0.2 * evidence.estimate.value / evidence.limit

    def examples(self, setup: Setup) -> list[str]:
        return ["hero lost"]


@dataclass(frozen=True)
class Useless(_Habitual):
    kind = "unused"

    def job(self, setup: Setup, bot: Player) -> AuditJob:
        return setup.contest(Habit(bot, self.piece, always=True), bot)

    def read(self, setup: Setup, job: AuditJob, totals: Totals) -> Evidence | None:
        label = f"Wins of a player who always takes “{self.piece}”"
        return read_contest(setup, job, totals, label, limit=0.45, goal=0.48)

    def support(self, series: Series, setup: Setup) -> Playing[tuple[bool, str]]:
        """A piece that pays only when it is followed up well shows in the stronger one's games."""
        uses = []
        for bot, allowance in zip(setup.bots, (MANY, FEW), strict=True):
            (tally,) = (yield from series.play(setup.self_play(bot), allowance)).tallies
            blind = total(tally, f"blind:{self.piece}") / THOUSANDTHS
            uses.append(total(tally, f"chose:{self.piece}") / blind if blind >= 10 else 0.0)
        if uses[1] > min(1.0, 1.25 * uses[0] + 0.15):
            return False, f"But the {name_of(setup.bots[1])} bot often chooses it."
        never = yield from self._contest(series, setup, always=False)
        if not never:
            return False, ""
        return never.doubt < 1, f"One that never uses it wins {never.said}."

    def miss(self, series: Series, setup: Setup, bot: Player) -> Playing[float]:
        return self._probed_miss(series, setup, -1)

    def title(self, setup: Setup) -> str:
        return f"“{self.piece}” is never worth using"

    def describe(self, setup: Setup, bot: str, evidence: Evidence) -> str:
        return (
            "No position was found in which it is the best move. "
            f"The {bot} bot, made to take it, wins only "
            f"{in_contest(setup, evidence, 'free choice')}."
        )

    def harm(self, evidence: Evidence) -> float:
        return 0.38 - 0.08 * evidence.estimate.value / evidence.limit

    def examples(self, setup: Setup) -> list[str]:
        return ["hero lost"]


def _holders(setup: Setup, tally: Tally) -> dict[str, dict[str, tuple[float, float]]]:
    """For each family, how often the holder of each piece wins."""
    families: dict[str, dict[str, tuple[float, float]]] = {}
    for name, piece in pieces_of(setup.variant).items():
        if (held := total(tally, f"held:{name}")) >= _FEWEST_HOLDERS:
            wins = rate_of(total(tally, f"holder won:{name}"), held)
            families.setdefault(piece.family, {})[name] = wins.value, wins.margin / Z
    return families


@dataclass(frozen=True)
class WinsForHolder(_OfAPiece):
    """A card that wins for whoever is dealt it, however it is played."""

    kind = "dominant"

    @classmethod
    def suspects(cls, setup: Setup, tally: Tally) -> Iterator["WinsForHolder"]:
        """The best piece of each family, if it seems to stand apart and is not one seat's own."""
        seats = range(1, setup.variant.seats + 1)
        for family in _holders(setup, tally).values():
            best = max(family, key=family.__getitem__)
            in_one_seat = max(total(tally, f"held by {seat}:{best}") for seat in seats)
            shared_out = in_one_seat < 0.85 * total(tally, f"held:{best}")
            if shared_out and len(family) > 2 and _apart(family, best, 1) > 0:
                yield cls(best)

    def support(self, series: Series, setup: Setup) -> Playing[tuple[bool, str]]:
        for share in MORE:
            (tally,) = (yield from series.play(self.job(setup, setup.bots[0]), MANY, share)).tallies
            family = _holders(setup, tally)[pieces_of(setup.variant)[self.piece].family]
            if (apart := _apart(family, self.piece, 1)) > _APART:
                return True, "No other piece of its kind comes near it."
            if apart < _APART * sqrt(share / MORE[-1]) - 0.5:
                break
        return False, "But it is only the best of a range of pieces."

    def read(self, setup: Setup, job: AuditJob, totals: Totals) -> Evidence | None:
        (tally,), fair = totals.tallies, 1 / setup.variant.seats
        if not (held := total(tally, f"held:{self.piece}")):
            return None
        measure = Measure("holder", f"Wins of whoever has “{self.piece}”", fair=fair)
        estimate = rate_of(total(tally, f"holder won:{self.piece}"), held)
        bounds = share_at(0.75, fair), share_at(0.7, fair)
        return Evidence(job.batches[0], totals, measure, estimate, *bounds)

    def title(self, setup: Setup) -> str:
        return f"“{self.piece}” is too strong"

    def describe(self, setup: Setup, bot: str, evidence: Evidence) -> str:
        return (
            f"{among(setup, bot)}, a player who has more of it than the others wins "
            f"{evidence.said} of the games, where {percent(1 / setup.variant.seats)} is fair."
        )

    def harm(self, evidence: Evidence) -> float:
        return 0.72 + 0.17 * (evidence.estimate.value - evidence.limit) / (1 - evidence.limit)

    def examples(self, setup: Setup) -> list[str]:
        return [f"holder won:{self.piece}"]


@dataclass(frozen=True)
class OutOfReach(_OfAPiece):
    """A piece that the rules have, but that no game ever allows."""

    kind = "unused"

    def read(self, setup: Setup, job: AuditJob, totals: Totals) -> Evidence | None:
        estimate = rate_of(total(totals.tallies[0], f"seen:{self.piece}"), totals.games)
        measure = Measure("seen", f"Games in which “{self.piece}” comes up")
        return Evidence(job.batches[0], totals, measure, estimate, _NEVER_SEEN, 4 * _NEVER_SEEN)

    def title(self, setup: Setup) -> str:
        return f"“{self.piece}” is never used"

    def describe(self, setup: Setup, bot: str, evidence: Evidence) -> str:
        return f"{among(setup, bot)}, it is ever a legal move in {evidence.said} of the games."

    def harm(self, evidence: Evidence) -> float:
        return 0.28
