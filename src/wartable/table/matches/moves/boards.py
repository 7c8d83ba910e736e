"""A viewer's board as the page gets it."""

from collections.abc import Callable
from functools import cache

from wartable.engine import Entry, State
from wartable.engine.history import History
from wartable.engine.layout import find_layout
from wartable.table.json_encoding import Json


def board_maker(history: History) -> Callable[[State, int], Json]:
    """Gives the board of a state for a viewer.

    The page shows a game that has art but no `page.js` as its picture, so that goes with the board.
    """
    entry = history.variant.entry
    if not _draws_its_board(entry) or find_layout(history.variant) is None:
        return entry.hooks.view.board

    def with_picture(state: State, viewer: int) -> Json:
        view = history.view(viewer, state)
        return {**view.board, "$picture": entry.hooks.art.draw(view)}

    return with_picture


@cache
def _draws_its_board(entry: Entry) -> bool:
    return not entry.file("page.js") and entry.hook("art", "draw", None) is not None
