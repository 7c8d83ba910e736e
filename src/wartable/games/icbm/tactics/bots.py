"""The three levels."""

from typing import cast

from wartable.engine import Bot, Stream, View

from ..rules.game import BUILDING, Attack
from ..rules.geometry import columns_in
from ..rules.notation import FIRE, FIRST_CITY, first_aim
from .greedy import aim_at_crowds, aim_for_cities, leftmost_free


class Defender(Bot):
    """Plans all the markers of a turn at once, and hands them out one move at a time."""

    def __init__(self, stream: Stream) -> None:
        super().__init__(stream)
        self._expected: object = None
        self._plan: list[int] = []

    def build(self, state: Attack) -> int:
        """The column for the next city."""
        return leftmost_free(state)

    def aim(self, state: Attack) -> list[int]:
        """The spaces for the markers that are still in hand."""
        raise NotImplementedError

    def choose(self, view: View) -> int:
        state = cast(Attack, view.sample(self.stream))
        if state.phase == BUILDING:
            return FIRST_CITY + self.build(state)
        if (view.options, state.aiming_key()) != self._expected:
            self._plan = self.aim(state)
        if not self._plan:
            self._expected = None
            return FIRE
        move = first_aim(state.grid) + self._plan.pop(0)
        state.play(move)
        self._expected = view.options, state.aiming_key()
        return move


class Easy(Defender):
    """Builds anywhere, and shoots where warheads are thickest."""

    def build(self, state: Attack) -> int:
        free = [column for column in range(state.grid.columns) if not state.has_city(column)]
        return free[self.stream.below(len(free))]

    def aim(self, state: Attack) -> list[int]:
        return aim_at_crowds(state)


class Medium(Defender):
    """Builds against an edge, and shoots at what threatens the cities."""

    def aim(self, state: Attack) -> list[int]:
        return aim_for_cities(state)


class Expert(Medium):
    """Looks ahead to the end of the game through the solver's sketches.

    The solver is imported when it is first needed, so that the other bots start without numpy.
    """

    def build(self, state: Attack) -> int:
        from ..solver.estimate import best_layout

        return columns_in(best_layout(state) & ~state.cities)[0]

    def aim(self, state: Attack) -> list[int]:
        from ..solver.estimate import best_spaces

        spaces = best_spaces(state)
        if spaces is None:
            return super().aim(state)
        if state.scenario.markers >= state.scenario.warheads:
            return spaces  # a marker may be held back on purpose, lest the next wave come early
        aimed = state.copy()
        for space in spaces:
            aimed.play(first_aim(state.grid) + space)
        return spaces + super().aim(aimed)
