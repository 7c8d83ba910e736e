"""The PDFs that a game is played from: board, pieces, cards, trophy, player aid and rulebook."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from wartable.engine import WartableError
from wartable.engine.display.pictures import read_art, symbol_picture
from wartable.engine.display.rulebook import player_aid, rulebook
from wartable.engine.errors import quote
from wartable.engine.words import tidy_name
from wartable.printing.contract import Papers
from wartable.printing.order import Order, spell_size
from wartable.printing.paper.fonts import FALLBACK, can_write, font_for
from wartable.printing.paper.parts_list import Document
from wartable.printing.paper.sheets import Sheet, holding, in_blocks, lay_out
from wartable.printing.paper.tiling import Tiling
from wartable.printing.paper.typesetting import Typesetter

MOST_TILES = 48


def writers_of(
    order: Order, papers: Papers | None, notes: list[str]
) -> dict[str, Callable[[], Document]]:
    """How to make each document, by its title."""
    entry, desk = order.variant.entry, order.desk_paper
    sheets = {}
    if papers:
        board = _board_sheets(order, papers)
        sheets["Board"] = [sheet for sheet in board if sheet.paper.title == order.paper.title]
        sheets["Assembly map"] = [sheet for sheet in board if sheet not in sheets["Board"]]
        if order.paper != desk and all(holding(each.size, desk) for each in papers.boards):
            notes.append(f"This board needs no poster: it fits on {desk.title} at the same scale.")
        sheets["Pieces"] = lay_out(list(in_blocks(papers.pieces, desk.room)), desk)
        sheets |= {title: lay_out(cards, desk) for title, cards in papers.cards.items()}
    writers: dict[str, Callable[[], Document]] = {
        title: partial(_sheets, Typesetter(order), title, pages)
        for title, pages in sheets.items()
        if pages
    }
    if entry.offers("trophy"):
        writers["Trophy"] = partial(trophy, order, notes)
    if entry.file("aid.md"):
        writers["Player aid"] = partial(_aid, order)
    return writers | {"Rulebook": partial(_rulebook, order)}


def _board_sheets(order: Order, papers: Papers) -> list[Sheet]:
    paper = order.paper
    for board in papers.boards:
        if not holding(board.size, paper):
            tiles = Tiling.best(board, paper).count
            size = f"the board is {spell_size(*map(round, board.size))}"
            if order.one_sheet:
                raise WartableError(
                    f"{size}, too large for one sheet of {paper.title}: "
                    f"leave out --one-sheet to have it in {tiles} tiles"
                )
            if tiles > MOST_TILES:
                raise WartableError(
                    f"{size}, which would take {tiles} sheets of {paper.title}, and the most is "
                    f"{MOST_TILES}: use a poster (--paper a0), or a smaller board or ball"
                )
    if paper != order.desk_paper:
        # A poster costs the same however little is on it, so it takes the pieces too if it can.
        full = lay_out([*papers.boards, *in_blocks(papers.pieces, order.desk_paper.room)], paper)
        if len(full) == 1:
            return full
    return lay_out(papers.boards, paper)


def _sheets(typesetter: Typesetter, title: str, sheets: Sequence[Sheet]) -> Document:
    return Document(title, typesetter.sheets(title, sheets), sheets[0].paper.title, len(sheets))


def _aid(order: Order) -> Document:
    aid = player_aid(order.variant)
    pdf = Typesetter(order).booklet("Player aid", aid.markdown, aid.figures, one_page=True)
    return Document("Player aid", pdf, order.desk_paper.title, 1)


def _rulebook(order: Order) -> Document:
    book, entry = rulebook(order.variant), order.variant.entry
    markdown, figures = book.markdown, dict(book.figures)
    art, cover = entry.file("art.svg"), f"{entry.name}-cover"
    if art and cover in read_art(art):
        markdown, figures[cover] = f"![]({cover}.svg)\n\n{markdown}", symbol_picture(art, cover)
    pdf = Typesetter(order).booklet("Rulebook", markdown, figures, columns=2)
    return Document("Rulebook", pdf, order.desk_paper.title)


def trophy(order: Order, notes: list[str]) -> Document:
    """A name that our fonts lack is tried in this computer's, and else left to a pen."""
    name = unicodedata.normalize("NFC", tidy_name(order.winner))
    draw = order.variant.entry.hooks.trophy.draw
    font = font_for(name)
    if font:
        drawings = draw(order, name)
    else:
        lacking = "".join(c for c in dict.fromkeys(name) if not can_write(c))
        notes.append(
            f"No font on this computer has {quote(lacking or name)}, "
            "so the trophy has a line to write the winner's name on."
        )
        remark = "Our fonts lack a letter of the name: write it in by hand."
        drawings = [replace(each, title=remark) for each in draw(order, "")]
    typesetter = Typesetter(order, font or FALLBACK)
    return _sheets(typesetter, "Trophy", lay_out(drawings, order.desk_paper))
