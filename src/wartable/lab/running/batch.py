"""A numbered series of games: the rules, who plays them, and from which seed.

Game N takes its dice from `Stream(seed, N, CHANCE)` and gives seat S `Stream(seed, N, S)`, so it
is the same game whichever process plays it, and whatever was played before.
"""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from pathlib import Path

from wartable.bots import RandomBot
from wartable.bots.outside import load_bot
from wartable.bots.playing import choose_move
from wartable.engine import CHANCE, Bot, BotMaker, Game, Moves, State, Stream, Variant
from wartable.engine.errors import WartableError, quote
from wartable.engine.options import canonical
from wartable.engine.stream import MAX_SEED
from wartable.engine.words import printable
from wartable.lab.running.random_games import LONGEST_GAME
from wartable.lab.running.tally import GameResult, Outcome

Player = str | BotMaker
Bots = Player | Sequence[Player]
UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Batch:
    """One bot fills every seat; otherwise there is one a seat, and they move up one each game."""

    variant: Variant
    bots: tuple[Player, ...]
    seed: int
    opening: tuple[int, ...] = ()
    """The moves that lead to the position which every game starts from."""
    longest: int = LONGEST_GAME
    """After this many moves a game is cut off."""

    @classmethod
    def of(cls, start: Variant | Game, bots: Bots, seed: int) -> "Batch":
        """A batch that is known to be playable. Raises WartableError."""
        game = start if isinstance(start, Game) else Game(start)
        players = read_bots(bots)
        seats = game.variant.seats
        if len(players) not in (1, seats):
            wanted = "one bot" if seats == 1 else f"one bot to fill them all, or {seats} bots"
            has = "is a solo game" if seats == 1 else f"has {seats} seats"
            title = f"{game.variant.entry.title} ({game.variant.label})"
            raise WartableError(f"{title} {has}: name {wanted}, not {len(players)}")
        if game.over:
            raise WartableError("that game is over, so there is nothing to play from its position")
        if not isinstance(seed, Integral) or abs(int(seed)) > MAX_SEED:
            raise WartableError(f"a seed is a whole number of at most 63 bits, not {quote(seed)}")
        for player in players:
            load_bot(game.variant.entry, player)
        return cls(game.variant, players, int(seed), tuple(game.played))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(map(name_of, self.bots))

    @property
    def rotations(self) -> int:
        return len(self.bots)

    def bot_at(self, seat: int, rotation: int) -> int:
        """The index in `bots` of whoever holds a seat in games of this rotation."""
        return (seat - 1 - rotation) % len(self.bots)

    @cached_property
    def seatings(self) -> list[list[str]]:
        """Who holds each seat, in each rotation."""
        seats, rotations = range(1, self.variant.seats + 1), range(self.rotations)
        return [[self.names[self.bot_at(seat, turn)] for seat in seats] for turn in rotations]

    def makers(self) -> list[BotMaker]:
        return [load_bot(self.variant.entry, bot) for bot in self.bots]

    def start(self) -> Game:
        return Game(self.variant, self.opening)

    def play(self, number: int, start: Game, makers: Sequence[BotMaker]) -> tuple[Game, GameResult]:
        """Play one game from `start`, which is left alone."""
        game, moves = start.copy(), Moves()
        state, played = game.state, game.played
        rotation = number % len(makers)
        streams = [Stream(self.seed, number, lane) for lane in range(state.seats + 1)]
        movers: list[int] = []
        try:
            bots: list[Bot | None] = [None]
            for seat in range(1, state.seats + 1):
                maker = makers[self.bot_at(seat, rotation)]
                bots.append(None if maker is RandomBot else maker(streams[seat]))
            while (seat := state.to_move) >= CHANCE and len(movers) < self.longest:
                if (bot := bots[seat]) is None:
                    move = moves.at(streams[seat].below(moves.refill(state)))
                else:
                    move = choose_move(game, bot)
                state.play(move)
                played.append(move)
                movers.append(seat)
        except Exception as error:
            raise WartableError(self._describe_failure(number, error)) from error
        return game, judge(game, movers, rotation)

    def _describe_failure(self, number: int, error: Exception) -> str:
        where = f"game {number} of seed {self.seed} ({', '.join(self.names)})"
        if isinstance(error, WartableError):
            return f"{where}: {error}"
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{where}: {type(error).__name__} at {frame.filename}:{frame.lineno}: {error}"


def read_bots(bots: Bots) -> tuple[Player, ...]:
    """The bots in "easy, medium", in a list, or one alone."""
    if isinstance(bots, str):
        bots = [name for name in bots.split(",") if name.strip()]
    return tuple(map(_settle, bots if isinstance(bots, Sequence) else [bots]))


def read_count(name: str, given: object, most: int) -> int:
    """A number of games, jobs or tries, which in a notebook may be one of numpy's."""
    if isinstance(given, bool) or not isinstance(given, Integral) or not 1 <= int(given) <= most:
        raise WartableError(f"{name} must be from 1 to {most:,}, not {quote(given)}")
    return int(given)


def turn_counter(variant: Variant) -> Callable[[State], int] | None:
    return variant.entry.hooks.statistics.turns


def judge(game: Game, movers: Sequence[int], rotation: int = 0) -> GameResult:
    """How a game came out, given who made each move.

    Unless the game counts its own turns, one begins when another seat decides; solo, at each move.
    """
    state = game.state
    seats = [seat for seat in movers if seat != CHANCE]
    if own := turn_counter(game.variant):
        turns = own(state)
    else:
        turns = sum(state.seats == 1 or a != b for a, b in zip([0, *seats], seats, strict=False))
    first = seats[0] if seats else 0
    outcome = Outcome(rotation, first, state.winners, state.ending or UNFINISHED)
    return GameResult(outcome, {"turns": turns, "moves": len(movers)})


def _settle(bot: Player) -> Player:
    if isinstance(bot, str):
        return bot.strip() if ":" in bot or bot.endswith(".py") else canonical(bot)
    if not callable(bot):
        raise WartableError(f"a bot is a name or a subclass of wartable.Bot, not {quote(bot)}")
    return bot


def name_of(bot: Player) -> str:
    if not isinstance(bot, str):
        return printable(getattr(bot, "__name__", None) or bot)
    source, colon, name = bot.rpartition(":")
    return printable(f"{Path(source).name}:{name}" if colon else bot)
