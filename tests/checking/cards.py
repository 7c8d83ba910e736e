"""A small card game with secrets, in a package that a test writes with one slip or none."""

import sys
from importlib import import_module
from itertools import count

RULES = """
from wartable.engine import CHANCE, Entry, State

CARDS = 9
HOLD, BET, PEEK = CARDS, CARDS + 1, CARDS + 2


class Cards(State):
    '''In each of two rounds both seats get a card and speak once, and the higher card scores.'''

    def __init__(self, options=None):
        super().__init__(2, CHANCE)
        self.hands, self.said, self.points, self.round = [], [], [0, 0], 1

    def list_moves(self, moves):
        if self.to_move == CHANCE:
            for card in range(CARDS):
                if card not in self.hands:
                    moves.add(card)
        else:
            moves.add_range(HOLD, 3)

    def play(self, move):
        (self.hands if move < CARDS else self.said).append(move)
        if len(self.said) == 2:
            self.points[self.hands[1] > self.hands[0]] += 1 + self.said.count(BET)
            self.hands, self.said, self.round = [], [], self.round + 1
        self.to_move = CHANCE if len(self.hands) < 2 else len(self.said) + 1
        if self.round == 3:
            self.win(1 + (self.points[1] > self.points[0]), "points")

    def snapshot(self):
        return {"hands": [*self.hands], "said": [*self.said], "points": [*self.points]}


ENTRY = Entry(
    "cards", "Cards", "", __name__, Cards,
    lambda options: [*(f"deal {card}" for card in range(CARDS)), "hold", "bet", "peek"],
    {"points": "the points are counted"},
)
"""
VIEW = """
from . import CARDS, Cards

def board(state, seat):
    hands = [card if holder == seat else None for holder, card in enumerate(state.hands, 1)]
    return state.snapshot() | {"hands": hands, "round": state.round}

def sampler(view):
    def sample(stream):
        state, seen = Cards(), view.board
        state.said, state.points, state.round = [*seen["said"]], [*seen["points"]], seen["round"]
        deck = [card for card in range(CARDS) if card not in seen["hands"]]
        for card in seen["hands"]:
            state.hands.append(deck.pop(stream.below(len(deck))) if card is None else card)
        state.to_move = 0 if view.to_move == "chance" else view.to_move
        return state
    return sample
"""
STORY = """
from wartable.engine import Event
from . import CARDS, PEEK

def narrate(before, move, after):
    if move < CARDS:
        seat = len(after.hands)
        return [Event("deal", "A card is dealt."), Event("card", f"You get {move}.", only=seat)]
    seat = before.to_move
    events = [Event("say", "A seat speaks.", {"move": move})]
    if move == PEEK:
        events.append(Event("peek", f"You see {before.hands[2 - seat]}.", only=seat))
    if after.round > before.round:
        events.append(Event("show", f"The cards were {before.hands}."))
    return events
"""
_NUMBERS = count()


def card_game(folder, *slips):
    """The game's entry. A slip is a file, and its new text, None, or pairs of old and new text."""
    files = {"__init__.py": RULES, "view.py": VIEW, "story.py": STORY}
    for file, change in slips:
        if isinstance(change, tuple):
            assert change[0] in files[file]
            change = files[file].replace(*change)
        files[file] = change
    package = folder / f"cards_{next(_NUMBERS)}"
    package.mkdir()
    for file, text in files.items():
        if text is not None:
            (package / file).write_text(text, encoding="utf-8")
    sys.path.insert(0, str(folder))
    try:
        return import_module(package.name).ENTRY
    finally:
        sys.path.remove(str(folder))
