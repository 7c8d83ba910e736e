"""Work that is done both natively and in a browser, to compare the two. It needs only Wartable."""

import hashlib

import wartable
from wartable.bots import find_bot, play_out, play_turn
from wartable.engine import Stream, Variant
from wartable.lab.running.random_games import RandomGames


def seeded_game(game: str, preset: str | None, options: dict[str, int], bot: str, seed: int) -> str:
    """How many moves a game between bots took, and a digest of them."""
    played = wartable.new_game(game, preset, **options)
    seats = range(1, played.variant.seats + 1)
    bots = [find_bot(played.variant.entry, bot)(Stream(seed, 0, seat)) for seat in seats]
    play_out(played, bots, dice=Stream(seed))
    return f"{len(played.moves)} {hashlib.sha256(';'.join(played.moves).encode()).hexdigest()}"


def random_games(game: str, count: int) -> str:
    """A digest of how so many games of random moves went."""
    variant = Variant.of(game)
    games = RandomGames(variant.start(), 1, ["", *variant.entry.endings], None)
    return hashlib.sha256(repr(games.count(0, count, 1)).encode()).hexdigest()


def first_turn(game: str) -> list[str]:
    """The moves of the expert's first turn."""
    played = wartable.new_game(game)
    played.roll(Stream(1))
    return play_turn(played, find_bot(played.variant.entry, "expert")(Stream(1)))
