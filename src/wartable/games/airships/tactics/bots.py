"""Bots that work from a seat's view: by rule of thumb, or by racing plans on samples of it."""

from wartable.engine import Bot, Stream, View

from ..knowledge.board import rebuild
from ..rules.game import Airships, rules_of
from .heuristic import Captain, Style
from .search import Race
from .styles import expert_styles, medium_style

EXPERT_WORK = 40_000
"""Turns of playouts for a decision."""


def known_to(view: View) -> Airships:
    """The position as the seat sees it, with every rival's hold left empty."""
    return rebuild(rules_of(view.options), view.board)


class CaptainBot(Bot):
    """Plays in one style: by default, the medium bot's for the variant."""

    def __init__(self, stream: Stream, style: Style | None = None) -> None:
        super().__init__(stream)
        self.style = style

    def choose(self, view: View) -> int:
        known = known_to(view)
        return Captain(self.style or medium_style(known.rules), self.stream).choose(known)


class ExpertBot(Bot):
    def __init__(self, stream: Stream, work: int = EXPERT_WORK) -> None:
        super().__init__(stream)
        self.work = work
        self._after_flight: dict[tuple[int, int], int] = {}
        """The action that it means to take, by the turn and the space that it has flown to."""

    def choose(self, view: View) -> int:
        known = known_to(view)
        meant = self._after_flight.pop((known.turn, known.captain.at), None)
        if known.flown and meant is not None and meant in view.legal:
            return meant
        race = Race(view.sample, medium_style(known.rules), self.stream)
        plan = race.run(known, expert_styles(known.rules), self.work)
        if plan.space == known.captain.at:
            return plan.move
        self._after_flight = {(known.turn, plan.space): plan.move}
        return known.rules.fly + plan.space
