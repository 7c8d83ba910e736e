"""Looks for every flaw in one set of rules."""

from dataclasses import dataclass, field, replace

from wartable.engine import Choice, OptionError, Switch
from wartable.lab.auditing import usage
from wartable.lab.auditing.evidence import Flaw, Verdict, judge
from wartable.lab.auditing.flaws import Draws, Luck, SettledEarly, TooLong, UnfairSeat
from wartable.lab.auditing.job import LONG_ENOUGH_TO_TIRE
from wartable.lab.auditing.move_flaws import Dominant, OutOfReach, Probed, Useless, WinsForHolder
from wartable.lab.auditing.pieces import Piece, pieces_of
from wartable.lab.auditing.players import SECONDS_A_PLAYOUT_MOVE, search_work
from wartable.lab.auditing.series import FEW, MANY, Playing, Series, Setup, mean, total
from wartable.lab.running.tally import Tally

KINDS = {
    "draws": "Draws and stalls",
    "seat": "An unfair seat",
    "dominant": "A move that dominates",
    "unused": "A move never worth using",
    "luck": "Luck that drowns skill",
    "length": "Games that drag",
}
_MOST_SUSPECTS = 2
_PROBE_SECONDS = 0.2
"""The most that the probes of one game may cost, in a quick audit."""
_FEWEST_PLAYOUTS = 20
"""Game-blind search with fewer playouts than this for a decision has no skill to show."""


@dataclass
class Survey:
    """It fills in as `run` goes on."""

    setup: Setup
    verdicts: list[Verdict] = field(default_factory=list)
    remarks: dict[str, str] = field(default_factory=dict)
    """For a kind of flaw that has no verdict, why not."""
    blind: set[str] = field(default_factory=set)
    """The kinds that these games could not have shown."""
    self_play: list[Tally] = field(default_factory=list)

    @property
    def found(self) -> list[Verdict]:
        """The flaws that the games show, the most harmful first, and one for each thing wrong."""
        found = [each for each in self.verdicts if each.status == "found"]
        found.sort(key=lambda each: -each.flaw.harm(each.evidence))
        subjects = ["seat" if each.flaw.kind == "seat" else each.flaw.subject for each in found]
        return [each for at, each in enumerate(found) if subjects.index(subjects[at]) == at]

    def run(self, series: Series, doing: str = "") -> Playing[None]:
        setup = self.setup
        series.doing = doing or "Playing"
        for bot, allowance in zip(setup.bots, (MANY, FEW), strict=True):
            self.self_play += (yield from series.play(setup.self_play(bot), allowance)).tallies
        yield from self._judge(series, Draws())
        yield from self._judge(series, TooLong())
        if mean(self.self_play[0], "turns") >= LONG_ENOUGH_TO_TIRE * setup.variant.seats / 2:
            yield from self._judge(series, SettledEarly())
        drawn = [each.evidence.estimate.value for each in self.found if each.flaw.kind == "draws"]
        if max(drawn, default=0) > 2 / 3:
            self._pass_over("too few games have a winner", "seat", "dominant", "unused", "luck")
            return
        for flaw in self._seats():
            yield from self._judge(series, flaw)
        series.doing = doing or "Weighing luck against skill"
        yield from self._luck(series)
        series.doing = doing or "Weighing the moves"
        yield from self._moves(series)

    def _judge(self, series: Series, flaw: Flaw) -> Playing[None]:
        self.verdicts.append((yield from judge(series, self.setup, flaw)))

    def _pass_over(self, why: str, *kinds: str) -> None:
        self.remarks |= dict.fromkeys(kinds, f"{why.capitalize()}.")
        self.blind.update(kinds)

    def _seats(self) -> list[Flaw]:
        """Each seat, and the first mover if that is not always the same seat."""
        seats = self.setup.variant.seats
        if self.setup.together:
            self.remarks["seat"] = "No seat plays against another."
            return []
        starters = {each.first for each in self.self_play[0].outcomes}
        flaws: list[Flaw] = [UnfairSeat(seat, True) for seat in range(1, seats + 1)]
        flaws += [UnfairSeat(seat, False) for seat in range(1, seats + 1) if seats > 2]
        return flaws + [UnfairSeat(0, side) for side in (True, False) if len(starters) > 1]

    def _luck(self, series: Series) -> Playing[None]:
        entry, stronger, games = self.setup.variant.entry, self.setup.bots[1], self.self_play[0]
        searches = isinstance(stronger, str) and stronger not in entry.hooks.tactics.BOTS
        seats = [each.evidence.estimate.value for each in self.found if each.flaw.kind == "seat"]
        if not total(games, "dice") and not entry.has_secrets:
            self.remarks["luck"] = "The game has no dice and no secrets."
        elif searches and search_work(stronger) < _FEWEST_PLAYOUTS * mean(games, "moves") / 2:
            self._pass_over("games are too long for game-blind search to play well", "luck")
        elif max(seats, default=0) > 0.8:
            self._pass_over("the seat decides too many games", "luck")
        else:
            yield from self._judge(series, Luck())

    def _moves(self, series: Series) -> Playing[None]:
        setup, games = self.setup, self.self_play[0]
        if not setup.together:
            for holder in WinsForHolder.suspects(setup, games):
                yield from self._judge(series, holder)
        moves = min(usage.MOST_MOVES, total(games, "choices") / max(1, total(games, "decisions")))
        work = usage.POSITIONS * usage.PLAYOUTS * moves * mean(games, "moves") / 2
        if work * SECONDS_A_PLAYOUT_MOVE > series.effort * _PROBE_SECONDS:
            self._pass_over("games are too long for one move's worth to show", "dominant", "unused")
            return
        (tally,) = (yield from series.play(setup.probes(), FEW)).tallies
        probed = sorted(Probed.all(setup, tally).values(), key=lambda p: -abs(p.errors("gap")))
        self.remarks |= dict.fromkeys(("dominant", "unused"), "No move stands out.")
        for each in [each for each in probed if each.looks_dominant][:_MOST_SUSPECTS]:
            yield from self._judge(series, Dominant(each.piece.name))
        useless = [each for each in probed if each.looks_useless and self._is_optional(each.piece)]
        # Of just two moves, either may be the one at fault.
        if len(useless) == 1 or not any(each.flaw.kind == "dominant" for each in self.found):
            for each in useless[:_MOST_SUSPECTS]:
                yield from self._judge(series, Useless(each.piece.name))
        else:
            self._pass_over("beside a move that dominates, all others look useless", "unused")
        for name in (yield from self._never_seen(series))[:_MOST_SUSPECTS]:
            yield from self._judge(series, OutOfReach(name))

    def _is_optional(self, piece: Piece) -> bool:
        """A card that must be played in the end is not useless for being best kept till last."""
        forced, chosen = (
            total(self.self_play[0], f"{n}:{piece.name}") for n in ("forced", "chose")
        )
        return forced <= chosen / 2 and not piece.is_formality

    def _never_seen(self, series: Series) -> Playing[list[str]]:
        """Named pieces that no game allowed, unless they belong to a rule that is switched off."""
        variant = self.setup.variant
        names = [
            name
            for name, piece in pieces_of(variant).items()
            if not piece.is_number and not piece.is_formality and len(piece.word) > 2
            if not any(total(tally, f"seen:{name}") for tally in self.self_play)
        ]
        switches = [each for each in variant.entry.options if isinstance(each, Switch | Choice)]
        for change in [{}, *({each.name: value} for each in switches for value in each.values)]:
            if not names:
                break
            try:
                other = replace(self.setup, variant=variant.changed(change), trying=True)
            except OptionError:
                continue
            (tally,) = (yield from series.play(other.self_play("random"), MANY)).tallies
            names = [name for name in names if not total(tally, f"seen:{name}")]
        return names
