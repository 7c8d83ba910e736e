"""The bots of a game: its own from `tactics.BOTS`, and game-blind ones for any level it lacks."""

from functools import partial

from wartable.bots.mcts import Tree
from wartable.bots.playouts import average_scores
from wartable.engine import NOBODY, Bot, BotMaker, Entry, State, Stream, View, WartableError
from wartable.engine.errors import unknown
from wartable.engine.options import canonical
from wartable.engine.state import score
from wartable.engine.survey import sides_of

LEVELS = ("random", "easy", "medium", "expert")

SEARCH_WORK = {"easy": 1_000, "medium": 15_000, "expert": 250_000}
_ESTIMATE_WORK = 4_000


class RandomBot(Bot):
    """Takes any legal move, with one draw from its stream even when the move is forced."""

    def choose(self, view: View) -> int:
        return view.legal[self.stream.below(len(view.legal))]


class SearchBot(Bot):
    """Game-blind tree search that plays `work` moves in its head for each decision."""

    def __init__(self, stream: Stream, work: int) -> None:
        super().__init__(stream)
        self.work = work

    def choose(self, view: View) -> int:
        if len(view.legal) == 1:
            return view.legal[0]
        tree = Tree(self.stream, sides_of(view.variant.entry))
        if view.variant.entry.has_secrets:
            tree.search_samples(view.sample, self.work)
        else:
            tree.search(view.sample(self.stream), self.work, self.work)
        return tree.best_move()


def roster(entry: Entry) -> dict[str, BotMaker]:
    """Every bot that comes with a game: its levels first, then any others that it brings."""
    blind = {level: partial(SearchBot, work=work) for level, work in SEARCH_WORK.items()}
    bots: dict[str, BotMaker] = {"random": RandomBot, **blind, **entry.hooks.tactics.BOTS}
    return {name: bots[name] for name in levels(entry)} | bots


def levels(entry: Entry) -> tuple[str, ...]:
    """The ladder of a game's bots, from `random` up to its strongest."""
    hooks = entry.hooks.tactics
    known = [*LEVELS[1:], *hooks.BOTS]
    # An older game may use the name for something of its own, such as a table of depths.
    is_ladder = isinstance(hooks.LEVELS, list | tuple) and all(n in known for n in hooks.LEVELS)
    return (LEVELS[0], *hooks.LEVELS) if is_ladder else LEVELS


def find_bot(entry: Entry, name: str) -> BotMaker:
    """A bot that comes with the game. This never loads code, so a request may give the name."""
    bots = roster(entry)
    if canonical(name) not in bots:
        raise WartableError(unknown("bot", name, bots))
    return bots[canonical(name)]


def win_chances(entry: Entry, state: State) -> list[float]:
    """Each seat's expected score with nothing hidden: the game's own estimate, or by playouts."""
    if state.to_move == NOBODY:
        return [score(state, seat, sides_of(entry)) for seat in range(1, state.seats + 1)]
    own = entry.hooks.tactics.win_chances
    return own(state) if own else average_scores(state, Stream(0), _ESTIMATE_WORK, sides_of(entry))
