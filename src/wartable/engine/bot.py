"""What a bot is. The bots themselves are in `wartable.bots` and in each game's `tactics`."""

from collections.abc import Callable

from wartable.engine.stream import Stream
from wartable.engine.view import View

HUMAN = "human"
"""What stands for a person in a list of who plays each seat."""


class Bot:
    """Plays one seat of one game.

    It may be made in mid-game, so it must be able to work from a view alone. All its luck comes
    from `stream`, so that a seed repeats.
    """

    def __init__(self, stream: Stream) -> None:
        self.stream = stream

    def choose(self, view: View) -> str | int:
        """One of `view.legal_moves()`, or its number from `view.legal`."""
        raise NotImplementedError(f"{type(self).__name__} must define choose(self, view)")


BotMaker = Callable[[Stream], Bot]
