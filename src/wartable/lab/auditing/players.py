"""Who plays in an audit, and what their games cost.

A cost is in seconds, but it is worked out from the moves and never timed. Batches are sized by it,
so a seed gives the same audit on any machine.
"""

from dataclasses import dataclass
from itertools import takewhile
from math import log

from wartable.bots.outside import load_bot
from wartable.bots.roster import SEARCH_WORK
from wartable.engine import Bot, Entry, State, Stream, Variant, View
from wartable.lab.auditing.pieces import pieces_of
from wartable.lab.auditing.playouts import Playouts
from wartable.lab.running.batch import Player, name_of

SECONDS_A_PLAYOUT_MOVE = 1.5e-6
SECONDS_A_GAME_MOVE = 15e-6


def ladder(entry: Entry) -> list[str]:
    """The bots that an audit chooses its two players from, the weakest first."""
    return list(entry.hooks.statistics.AUDIT_BOTS or SEARCH_WORK)


def search_work(bot: Player) -> int:
    """The moves that game-blind search plays for a decision at this bot's level."""
    return SEARCH_WORK.get(bot if isinstance(bot, str) else "", SEARCH_WORK["easy"])


def seconds_a_copy(variant: Variant) -> float:
    """A state with no `copy` of its own is copied slowly, and secrets must be guessed anew."""
    kinds = takewhile(lambda kind: kind is not State, type(variant.start()).__mro__)
    own = any("copy" in vars(kind) for kind in kinds)
    return (2e-6 if own else 40e-6) + 15e-6 * variant.entry.has_secrets


def seconds_to_think(
    variant: Variant, bot: Player, turns: float, decisions: float, moves: float
) -> float:
    """What a bot would spend on a game of this length, if it held every seat."""
    if isinstance(bot, Habit):
        bot = bot.bot
    if bot == "random":
        return 0.0
    if isinstance(bot, str) and bot in (known := variant.entry.hooks.statistics.AUDIT_BOTS):
        return turns * known[bot] / 1000
    playouts_a_move = log(1 + moves / 2) / max(1, moves)
    each = SECONDS_A_PLAYOUT_MOVE + playouts_a_move * seconds_a_copy(variant)
    return decisions * search_work(bot) * each


@dataclass(frozen=True)
class Habit:
    """Makes a bot that plays as `bot` does, but uses a piece whenever it can, or never."""

    bot: Player
    piece: str
    always: bool

    def __call__(self, stream: Stream) -> Bot:
        return _HabitBot(stream, self)

    def __str__(self) -> str:
        return f"{name_of(self.bot)}, {'always' if self.always else 'never'} {self.piece}"


class _HabitBot(Bot):
    def __init__(self, stream: Stream, habit: Habit) -> None:
        super().__init__(stream)
        self._habit = habit
        self._bot: Bot | None = None

    def choose(self, view: View) -> int:
        habit, variant = self._habit, view.variant
        moves = pieces_of(variant)[habit.piece].moves
        allowed = [move for move in view.legal if (move in moves) == habit.always] or view.legal
        if len(allowed) > 1 or len(view.legal) == 1:
            self._bot = self._bot or load_bot(variant.entry, habit.bot)(self.stream)
            choice = self._bot.choose(view)
            move = variant.numbers.get(choice) if isinstance(choice, str) else choice
            if move is not None and move in allowed:
                return move
        self._bot = None  # Any plan of its own is spoilt.
        return Playouts(self.stream).best(view, allowed, search_work(habit.bot))
