"""Runs the properties over random games, and turns what breaks into an explanation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from traceback import extract_tb

from wartable.checking import properties, secrecy, supplied
from wartable.checking.promises import BrokenPromiseError
from wartable.checking.properties import Property
from wartable.engine import Game, Record, Stream, Variant
from wartable.engine.files.records import MAX_MOVES
from wartable.engine.solving import Progress, no_progress
from wartable.engine.state import legal_moves

# Up to _OF_THE_REST, each property builds on those before it and is tried only where they hold.
_AT_THE_START = (supplied.hooks, properties.notation)
_AT_EVERY_MOVE = (properties.turn, properties.moves)
_OF_THE_RULES = (
    properties.outcome,
    properties.snapshot,
    properties.records,
    properties.copies,
    properties.views,
    secrecy.secrets,
)
_OF_THE_REST = (
    properties.refusals,
    properties.pictures,
    properties.features,
    properties.statistics,
    properties.bots,
)
_ONCE_A_VARIANT = (properties.rule_page,)
_LOOKS_A_GAME = 3
_LOOKS_FOR_SECRETS = 12
_MOVES_SHOWN = 2_000
_EARLY_MOVES = 40

PROMISES = {
    "play": "A game starts, takes every legal move, and ends when played at random.",
    **{
        check.__name__: check.__doc__ or ""
        for check in _AT_THE_START + _AT_EVERY_MOVE + _OF_THE_RULES + _OF_THE_REST + _ONCE_A_VARIANT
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
            _Trial(variant, Stream(seed, number, index), failures).run(first=number == 0)
            if "play" in failures:
                return list(failures.values())
    return list(failures.values())


class _Trial:
    """One random game, and a closer look at a few of its positions."""

    def __init__(self, variant: Variant, stream: Stream, failures: dict[str, Failure]) -> None:
        self.variant = variant
        self.stream = stream
        self.failures = failures
        self.played: list[int] = []

    def run(self, first: bool) -> None:
        try:
            game = self._play()
            if game is None or not self._examine(game):
                return
            for _ in range(_LOOKS_A_GAME):
                self._examine(game.after(self.stream.below(len(game.played))))
            if self.variant.entry.has_secrets and not self.failures:
                self._look_for_secrets(game)
            if first and not self.failures:
                self._hold(game.after(0), _ONCE_A_VARIANT)
        except Exception as error:
            self._fail("play", error, self.played)

    def _play(self) -> Game | None:
        game = Game(self.variant)
        self.played = game.played
        if not self._hold(game, _AT_THE_START):
            return None
        while self._hold(game, _AT_EVERY_MOVE):
            if game.over:
                return game
            if len(game.played) == MAX_MOVES:
                raise BrokenPromiseError(f"not over after {MAX_MOVES:,} moves; add a turn limit")
            legal = legal_moves(game.state)
            game.played.append(legal[self.stream.below(len(legal))])
            game.state.play(game.played[-1])
        return None

    def _look_for_secrets(self, game: Game) -> None:
        """A leak may show at one move only, so look at the whole opening, and often after it."""
        later = {self.stream.below(len(game.played)) for _ in range(_LOOKS_FOR_SECRETS)}
        replay = Game(self.variant)
        for index, move in enumerate(game.played):
            chosen = index < _LOOKS_FOR_SECRETS or index in later
            if chosen and not self._hold(replay, [secrecy.secrets]):
                return
            replay.play(move)

    def _examine(self, game: Game) -> bool:
        """Whether the rules and views hold here. The other properties stand each on its own."""
        if not self._hold(game, _OF_THE_RULES):
            return False
        for check in _OF_THE_REST:
            self._hold(game, [check])
        return True

    def _hold(self, game: Game, checks: Iterable[Property]) -> bool:
        """Whether all hold. The first that does not is noted, and the rest are not tried."""
        for check in checks:
            if error := self._breach(check, game):
                if check.__name__ not in self.failures:
                    self._fail(check.__name__, *self._earliest(check, game, error))
                return False
        return True

    def _breach(self, check: Property, game: Game) -> Exception | None:
        try:
            check(game, self.stream)
        except Exception as error:
            return error
        return None

    def _earliest(
        self, check: Property, game: Game, error: Exception
    ) -> tuple[Exception, list[int]]:
        """The same failure after fewer moves, if it shows early on: a short record says more."""
        for count in range(min(len(game.played), _EARLY_MOVES)):
            if sooner := self._breach(check, game.after(count)):
                return sooner, game.played[:count]
        return error, game.played

    def _fail(self, name: str, error: Exception, played: list[int]) -> None:
        moves = tuple(self.variant.vocabulary[move] for move in played[:_MOVES_SHOWN])
        record = str(Record(self.variant, moves))
        if len(played) > _MOVES_SHOWN:
            record += f"# cut after {_MOVES_SHOWN:,} of {len(played):,} moves\n"
        cause = _cause(error, self.variant.entry.package)
        self.failures.setdefault(name, Failure(name, PROMISES[name], cause, record))


def _cause(error: Exception, package: str) -> str:
    """What was seen or, for an exception, the last line of the game's own that led to it."""
    if isinstance(error, BrokenPromiseError):
        return f"Seen: {error}."
    cause = f"{type(error).__name__}: {error}"
    folder = package.rpartition(".")[2]
    for frame in reversed(extract_tb(error.__traceback__)):
        if folder in (path := Path(frame.filename)).with_suffix("").parts:
            return f"{cause} ({path.name}, line {frame.lineno}, in {frame.name})"
    return cause
