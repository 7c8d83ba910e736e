"""Runs the properties over random games, and turns what breaks into an explanation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from traceback import extract_tb

from wartable.engine import Game, Record, Stream, Variant
from wartable.engine.records import MAX_MOVES
from wartable.engine.solving import Progress, no_progress
from wartable.engine.state import legal_moves
from wartable.lab import properties
from wartable.lab.properties import BrokenPromiseError, Property

_AT_EVERY_MOVE = (properties.turn, properties.moves)
_NOW_AND_THEN = (
    properties.snapshot,
    properties.copies,
    properties.refusals,
    properties.views,
    properties.samples,
    properties.pictures,
    properties.features,
    properties.bots,
)
_AT_THE_END = (properties.outcome, properties.records, properties.notation)
_LOOKS_A_GAME = 3
_MOVES_SHOWN = 2_000

PROMISES = {
    "play": "A game starts, takes every legal move, and ends when played at random.",
    **{
        check.__name__: check.__doc__ or ""
        for check in _AT_EVERY_MOVE + _NOW_AND_THEN + _AT_THE_END
    },
}


@dataclass(frozen=True)
class Failure:
    """A broken promise, what was seen, and the text of a record that leads there."""

    name: str
    promise: str
    cause: str
    record: str


def check_variants(
    variants: Sequence[Variant], games: int, seed: int = 0, progress: Progress = no_progress
) -> list[Failure]:
    """The first failure of each property, over `games` random games in each variant."""
    failures: dict[str, Failure] = {}
    for index, variant in enumerate(variants):
        for number in range(games):
            progress(f"Checking {variant.label}", index * games + number, len(variants) * games)
            _Trial(variant, Stream(seed, number, index), failures).run()
    return list(failures.values())


class _Trial:
    """One random game, and a closer look at a few of its positions."""

    def __init__(self, variant: Variant, stream: Stream, failures: dict[str, Failure]) -> None:
        self.variant = variant
        self.stream = stream
        self.failures = failures
        self.played: list[int] = []

    def run(self) -> None:
        try:
            game = self._play()
        except Exception as error:
            self._fail("play", error, self.played)
            return
        if game is None or not self._look(game, _AT_THE_END):
            return
        self._look(game, _NOW_AND_THEN)
        for _ in range(_LOOKS_A_GAME):
            self._look(game.after(self.stream.below(len(game.played))), _NOW_AND_THEN)

    def _play(self) -> Game | None:
        game = Game(self.variant)
        self.played = game.played
        while self._look(game, _AT_EVERY_MOVE):
            if game.over:
                return game
            if len(game.played) == MAX_MOVES:
                raise BrokenPromiseError(f"not over after {MAX_MOVES:,} moves; add a turn limit")
            legal = legal_moves(game.state)
            game.played.append(legal[self.stream.below(len(legal))])
            game.state.play(game.played[-1])
        return None

    def _look(self, game: Game, checks: Iterable[Property]) -> bool:
        """Whether all hold. Those after a failure are not tried, as they build on it."""
        for check in checks:
            try:
                check(game, self.stream)
            except Exception as error:
                self._fail(check.__name__, error, game.played)
                return False
        return True

    def _fail(self, name: str, error: Exception, played: list[int]) -> None:
        moves = tuple(self.variant.vocabulary[move] for move in played[:_MOVES_SHOWN])
        record = str(Record(self.variant, moves))
        if len(played) > _MOVES_SHOWN:
            record += f"# cut after {_MOVES_SHOWN:,} of {len(played):,} moves\n"
        self.failures.setdefault(name, Failure(name, PROMISES[name], _cause(error), record))


def _cause(error: Exception) -> str:
    if isinstance(error, BrokenPromiseError):
        return f"Seen: {error}."
    frame = extract_tb(error.__traceback__)[-1]
    place = f"{Path(frame.filename).name}, line {frame.lineno}, in {frame.name}"
    return f"{type(error).__name__}: {error} ({place})"
