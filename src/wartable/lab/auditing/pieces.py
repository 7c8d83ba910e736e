"""The things that a player chooses between, read from the spelling of a game's moves.

The moves "buy farm", "buy castle" and "raid" give the pieces "buy" and "raid", which are one
family, and "buy farm" and "buy castle", which are another. A place on the board is no piece.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache

from wartable.engine import Variant

_LARGEST_FAMILY = 40
_COORDINATE = re.compile(r"([a-z]{1,2})(\d{1,2})")
_FORMALITIES = frozenset({"pass", "skip", "done", "end", "resign", "concede"})
"""Rules have these so that play can go on or stop, and nobody expects them to be worth making."""


@dataclass(frozen=True)
class Piece:
    name: str
    family: str
    word: str
    """The word that tells it from the rest of its family."""
    moves: frozenset[int] = field(repr=False)

    @property
    def is_number(self) -> bool:
        return self.word.lstrip("+-").isdigit()

    @property
    def is_formality(self) -> bool:
        return self.word in _FORMALITIES


@lru_cache(maxsize=32)
def pieces_of(variant: Variant) -> dict[str, Piece]:
    """Every piece by its name. Dice are among them, though no player is ever offered one."""
    families: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for number, move in enumerate(variant.vocabulary):
        verb, *rest = move.split() or [move]
        families[""][verb].add(number)
        for place, word in enumerate(rest):
            families[f"{verb} {'… ' * place}"][word].add(number)
    layout = variant.entry.hooks.art.layout(variant.options)
    spaces = {space.name for space in layout.spaces} if layout else set()
    pieces: dict[frozenset[int], Piece] = {}
    for family, members in families.items():
        if len(members) <= _LARGEST_FAMILY and not _are_places(members, spaces):
            for word, numbers in members.items():
                moves = frozenset(numbers)
                name = variant.vocabulary[min(moves)] if len(moves) == 1 else family + word
                pieces.setdefault(moves, Piece(name, family, word, moves))
    return {piece.name: piece for piece in pieces.values()}


@lru_cache(maxsize=32)
def pieces_by_move(variant: Variant) -> dict[int, list[Piece]]:
    found = defaultdict(list)
    for piece in pieces_of(variant).values():
        for move in piece.moves:
            found[move].append(piece)
    return dict(found)


def _are_places(words: Collection[str], spaces: Collection[str]) -> bool:
    """Whether most are spaces of the layout, or spelt as on a grid."""
    cells = [cell.groups() for word in words if (cell := _COORDINATE.fullmatch(word))]
    on_grid = len(cells) if all(len(set(axis)) > 1 for axis in zip(*cells, strict=True)) else 0
    return 2 * max(on_grid, sum(word in spaces for word in words)) > len(words)
