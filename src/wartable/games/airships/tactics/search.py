# wartable: compiled
"""The expert's look ahead: a race between plans, run on samples of what its seat has seen.

A plan is a turn to take now and a style to play on in. Every plan meets the same holds and dice,
so only the differences between plans are measured, and the worse half of the challengers drops
out after each heat (sequential halving; Karnin, Koren and Somekh, 2013). Playouts are noisy and
the rule of thumb is good, so its plan stands unless a challenger is clearly better.
"""

from collections.abc import Callable
from math import sqrt
from typing import Final, cast, final

from mypy_extensions import i64

from wartable.engine.state import NOBODY, State, legal_moves
from wartable.engine.stream import Stream

from ..rules.game import ACT, Airships
from ..rules.notation import PASS
from .heuristic import Captain, Style
from .playouts import HORIZON, SET_UP, play_on, standing, take_turn

_HEATS: Final = 4
_MOST_TURNS: Final = 13  # to try besides the styles' own
_CLEARLY: Final = 2.2  # standard errors
_DRAW: Final = 0.05  # what a draw is worth to a seat that plays to win


@final
class Plan:
    def __init__(self, captain: Captain, space: i64, move: i64) -> None:
        self.captain = captain
        self.space: i64 = space
        self.move: i64 = move
        self.trials = 0.0
        self.lead = 0.0  # over the favourite, summed over the trials
        self.squares = 0.0

    def starts_like(self, other: "Plan") -> bool:
        return self.space == other.space and self.move == other.move

    def note(self, lead: float) -> None:
        self.trials += 1.0
        self.lead += lead
        self.squares += lead * lead

    def is_clearly_ahead(self) -> bool:
        """Half a win of doubt is added, so that a few lucky trials prove nothing."""
        spread = self.squares - self.lead * self.lead / self.trials
        return self.lead > _CLEARLY * sqrt(spread + 0.25)


@final
class Race:
    def __init__(self, sample: Callable[[Stream], State], model: Style, stream: Stream) -> None:
        """`model` is how the rivals are taken to play."""
        self.sample = sample
        self.stream = stream
        self.whims = Stream(0)
        self.dice = [Stream(0), Stream(0), Stream(0), Stream(0)]
        self.model = Captain(model, self.whims)
        self.work: i64 = 0

    def run(self, known: Airships, styles: list[Style], work: i64) -> Plan:
        """The best plan that about `work` turns of playouts find. The first style is trusted."""
        self.whims.restart(self.stream.word(), 0, 0)
        favourite, *challengers = [self._plan_of(known, style) for style in styles]
        if known.step == ACT:
            challengers += self._other_turns(known, favourite)
        if all(plan.starts_like(favourite) for plan in challengers):
            return favourite
        for heat in range(_HEATS):
            while self.work < work * (heat + 1) // _HEATS:
                self._try_all(favourite, challengers)
            challengers.sort(key=_lead_of, reverse=True)
            challengers = challengers[: (len(challengers) + 1) // 2]
            if challengers[0].lead <= 0.0:
                break
        return challengers[0] if challengers[0].is_clearly_ahead() else favourite

    def _plan_of(self, known: Airships, style: Style) -> Plan:
        captain = Captain(style, self.whims)
        if known.step != ACT:
            return Plan(captain, known.captain.at, captain.stow(known))
        space = captain.plan(known)
        return Plan(captain, space, captain.action)

    def _other_turns(self, known: Airships, favourite: Plan) -> list[Plan]:
        """Each other action from the favourite's space, then turns from elsewhere at random."""
        here = known.captain.at
        flights = [move - known.rules.fly for move in legal_moves(known) if move >= known.rules.fly]
        near: list[Plan] = []
        far: list[Plan] = []
        for space in [here, *flights]:
            there = known.copy()
            there.captain.at, there.flown = space, True
            for move in legal_moves(there):
                plan = Plan(favourite.captain, space, move)
                if space == favourite.space and move != favourite.move:
                    near.append(plan)
                elif space != favourite.space and (move != PASS or favourite.move == PASS):
                    far.insert(self.stream.below(len(far) + 1), plan)
        return (near + far)[:_MOST_TURNS]

    def _try_all(self, favourite: Plan, challengers: list[Plan]) -> None:
        world = cast(Airships, self.sample(self.stream))
        luck = self.stream.word()
        mark = self._try(favourite, world, luck)
        for plan in challengers:
            plan.note(self._try(plan, world, luck) - mark)

    def _try(self, plan: Plan, world: Airships, luck: i64) -> float:
        state, seat = world.copy(), world.captain.seat
        self.whims.restart(luck, 0, 0)
        for index in range(state.seats):
            self.dice[index].restart(luck, 0, index + 1)
        captains = [self.model] * state.seats
        captains[seat - 1] = plan.captain
        take_turn(state, plan.space, plan.move)
        self.work += SET_UP + play_on(state, captains, self.dice, HORIZON)
        return _DRAW if state.to_move == NOBODY and state.winners == 0 else standing(state, seat)


def _lead_of(plan: Plan) -> float:
    return plan.lead
