"""Letting bots move in a game."""

from collections.abc import Sequence

from wartable.engine import Bot, Game, Stream, WartableError
from wartable.engine.errors import quote


def choose_move(game: Game, bot: Bot) -> int:
    """The bot's move for the seat that is to move. A refusal names the bot."""
    view = game.view(game.state.to_move)
    choice = bot.choose(view)
    if type(choice) is int and choice in view.legal:  # most bots have listed these already
        return choice
    try:
        return game.check(choice)
    except WartableError as error:
        raise type(error)(f"the bot {type(bot).__name__} chose {quote(choice)}: {error}") from None


def play_move(game: Game, bot: Bot) -> None:
    """Let the bot make one move for the seat that is to move."""
    move = choose_move(game, bot)
    game.state.play(move)
    game.played.append(move)


def play_turn(game: Game, bot: Bot) -> list[str]:
    """Let the bot move until chance or another seat is to move or the game ends."""
    seat, first = game.to_move, len(game.played)
    while isinstance(seat, int) and game.to_move == seat:
        play_move(game, bot)
    return [game.variant.vocabulary[move] for move in game.played[first:]]


def play_out(game: Game, bots: Sequence[Bot], dice: Stream) -> None:
    """Play to the end, with a bot for each seat in order."""
    game.roll(dice)
    while not game.over:
        play_move(game, bots[game.state.to_move - 1])
        game.roll(dice)
