"""What every game must keep to. Each property looks at one position of a random game.

A property's docstring is its promise, worded for the designer who has to mend a failure.
"""

import json
from collections.abc import Callable
from dataclasses import replace
from xml.etree import ElementTree

from rich.markup import render

from wartable.bots import find_bot, win_chances
from wartable.bots.playing import play_move
from wartable.checking.promises import BrokenPromiseError, account, require
from wartable.engine import (
    CHANCE,
    NOBODY,
    Game,
    IllegalMoveError,
    Stream,
    View,
    parse_record,
)
from wartable.engine.display.rulebook import rulebook
from wartable.engine.features import Encoding
from wartable.engine.options import canonical
from wartable.engine.state import legal_moves

Property = Callable[[Game, Stream], None]


def _views(game: Game) -> list[View]:
    return [game.view(seat) for seat in range(game.state.seats + 1)]


def notation(game: Game, stream: Stream) -> None:
    """The vocabulary spells each move once, in lower case with single spaces and no ; or #."""
    for number, move in enumerate(game.variant.vocabulary):
        require(move == canonical(move) and move and not {";", "#"} & set(move), f"{move!r}")
        require(game.variant.numbers[move] == number, f"{move!r} is listed twice")


def turn(game: Game, stream: Stream) -> None:
    """`to_move` is a seat from 1 up, CHANCE, or NOBODY after `win` or `end`."""
    state = game.state
    require(NOBODY <= state.to_move <= state.seats, f"to_move is {state.to_move}")
    require(game.over or not state.ending, "the game has an ending, yet someone is to move")


def moves(game: Game, stream: Stream) -> None:
    """An unfinished game lists at least one move, each once, by its place in the vocabulary."""
    legal = legal_moves(game.state)
    require(legal or game.over, "no move is legal, and neither `win` nor `end` was called")
    require(len(set(legal)) == len(legal), "a move is listed twice")
    known = len(game.variant.vocabulary)
    for move in (min(legal, default=0), max(legal, default=0)):
        require(0 <= move < known, f"move {move} is listed, but the vocabulary has {known}")


def outcome(game: Game, stream: Stream) -> None:
    """A finished game names one of the entry's `endings`, and only seats win."""
    state, endings = game.state, game.variant.entry.endings
    require(not game.over or state.ending in endings, f"the ending is {state.ending!r}")
    require(state.winners == sum(1 << seat for seat in game.winners), "a winner is no seat")


def snapshot(game: Game, stream: Stream) -> None:
    """`snapshot` gives JSON values, and neither it nor `list_moves` changes the position."""
    require(isinstance(game.state.snapshot(), dict), "it is not a dict")
    require(account(game.state) == account(game.state), "asking twice gave two answers")


def copies(game: Game, stream: Stream) -> None:
    """A copy is the same position, and shares nothing that a move changes."""
    original = game.after(len(game.played) // 2 if game.over else len(game.played)).state
    before, twin = account(original), original.copy()
    require(account(twin) == before, "the copy differs from the original")
    ahead: list[int] = []
    while len(ahead) < 20 and (legal := legal_moves(twin)):
        ahead.append(legal[stream.below(len(legal))])
        twin.play(ahead[-1])
    require(account(original) == before, "moves on the copy changed the original")
    for move in ahead:
        original.play(move)
    require(account(original) == account(twin), "the same moves led the two apart")


def records(game: Game, stream: Stream) -> None:
    """A record replays to the same position, so rules never roll dice or keep global state."""
    record = parse_record(str(game.record()))
    try:
        again = Game.from_record(replace(record, checksum=None))  # which would only warn
    except IllegalMoveError as error:
        raise BrokenPromiseError(f"on replay, {error}") from None
    require(account(again.state) == account(game.state), "the replay ended elsewhere")


def refusals(game: Game, stream: Stream) -> None:
    """A game that has `refusals.explain` names the rule against every illegal move."""
    explain = game.variant.entry.hooks.refusals.explain
    if explain is None:
        return
    legal, vocabulary = set(legal_moves(game.state)), game.variant.vocabulary
    for _ in range(0 if game.over else 30):
        move = stream.below(len(vocabulary))
        if move not in legal:
            require(explain(game.state, vocabulary[move]), f"none for {vocabulary[move]!r}")


def views(game: Game, stream: Stream) -> None:
    """Each viewer has a prompt, and a board and events of JSON values."""
    for view in _views(game):
        json.dumps([view.board, [event.to_json() for event in view.history[-50:]]])
        require(view.prompt, f"seat {view.seat} has no prompt")
        if game.variant.entry.hooks.view.ONE_BOARD:
            require(view.board == game.view().board, "ONE_BOARD is set, yet the boards differ")


def pictures(game: Game, stream: Stream) -> None:
    """A position can be drawn as SVG and for the terminal."""
    view = game.view(stream.below(game.state.seats + 1))
    require(ElementTree.fromstring(view.svg()).tag.endswith("svg"), "the picture is not SVG")
    require(render(view.markup(), emoji=False).plain.strip(), "the terminal board is empty")


def features(game: Game, stream: Stream) -> None:
    """The features for learning keep their names, lengths and bounds through a game."""
    encoding = Encoding.of(game.variant)
    for view in _views(game)[1:]:
        blocks = encoding.features(view)
        require(list(blocks) == list(encoding.layout), f"the blocks are now {', '.join(blocks)}")
        for name, place in encoding.layout.items():
            numbers, size = blocks[name], place.stop - place.start
            require(len(numbers) == size, f"{name} has {len(numbers)} numbers, not {size}")
            for number in (min(numbers, default=0), max(numbers, default=0)):
                require(encoding.low <= number <= encoding.high, f"{name} holds {number}")


def statistics(game: Game, stream: Stream) -> None:
    """`statistics.count` gives pairs of a seat and a name from `statistics.COUNTS`."""
    hooks, before = game.variant.entry.hooks.statistics, game.state
    for move in legal_moves(before)[:20]:
        after = before.copy()
        after.play(move)
        for seat, name in hooks.count(before, move, after):
            require(0 <= seat <= before.seats and name in hooks.COUNTS, f"it gave {(seat, name)}")


def rule_page(game: Game, stream: Stream) -> None:
    """`rules.md` can be filled in for every variant, with legal moves in each diagram."""
    rulebook(game.variant)


def bots(game: Game, stream: Stream) -> None:
    """The easy bot finds a legal move in mid-game, and chances to win lie between 0 and 1."""
    entry = game.variant.entry
    chances = win_chances(entry, game.state.copy())
    fair = len(chances) == game.state.seats and all(-1e-6 <= c <= 1 + 1e-6 for c in chances)
    require(fair, f"the chances are {chances}")
    if game.state.to_move > CHANCE:
        play_move(game.copy(), find_bot(entry, "easy")(stream))
