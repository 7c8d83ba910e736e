"""What workers draw of a game: its rule page, a position to show it by, and things to print."""

import re
from html import escape
from urllib.parse import quote
from warnings import catch_warnings

from wartable.bots import RandomBot
from wartable.bots.playing import play_move
from wartable.engine import Game, Stream, Variant
from wartable.engine.display.rulebook import markdown_reader, rulebook
from wartable.engine.files.records import parse_record
from wartable.printing.order import Order
from wartable.printing.output.archive import zipped

_FIGURE = re.compile(r'<p><img src="([^"]*)\.svg" alt="([^"]*)" ?/?></p>')
_MOVES_TRIED = 120


def rule_page(variant: Variant) -> str:
    """HTML with each figure inside it, as an image so that no two share their symbols' ids."""
    book = rulebook(variant)

    def figure(found: re.Match[str]) -> str:
        name, caption = found.groups()
        source = "data:image/svg+xml," + escape(quote(book.figures.get(name, ""), safe=" =:/,"))
        image = f'<img src="{source}" alt="{caption}">'
        return f'<figure>{image}<figcaption aria-hidden="true">{caption}</figcaption></figure>'

    return _FIGURE.sub(figure, markdown_reader().render(book.markdown))


def sample_picture(variant: Variant) -> str:
    game, stream = Game(variant), Stream(1)
    game.roll(stream)
    while not game.over and len(game.played) < _MOVES_TRIED:
        play_move(game, RandomBot(stream))
        game.roll(stream)
    return game.after(len(game.played) // 2).view().svg()


def variant_in(saved: bytes) -> tuple[Variant, list[str]]:
    """The variant of a file, and where the file may not mean what its author thought."""
    with catch_warnings(action="ignore"):
        record = parse_record(saved, "the file")
    return record.variant, list(record.warnings)


def kit(order: Order) -> bytes:
    from wartable.printing.making import make_kit  # Too heavy for the server's own process.

    return zipped(make_kit(order).files)


def trophy(variant: Variant, name: str, paper: str, ink_saving: bool) -> bytes:
    from wartable.printing.making import trophy_pdf

    return trophy_pdf(variant, name, paper, ink_saving=ink_saving)
