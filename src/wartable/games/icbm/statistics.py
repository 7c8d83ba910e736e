"""What the lab counts in ICBM Attack."""

from collections.abc import Iterator

from .rules.game import DEFENDER, Attack
from .rules.geometry import LETTERS, letters_in
from .rules.notation import FIRE
from .story import narrate

COUNTS = {
    "marker aimed": "Markers on the board when the defender fires.",
    "marker unused": "Markers left in hand when the defender fires.",
    "hit": "Rolls to intercept that destroy a warhead or a part of one.",
    "miss": "Rolls to intercept that fail.",
    "warhead destroyed": "Warheads shot down whole.",
    "warhead harmless": "Warheads that fall on open ground or on ruins.",
    "mirv": "Warheads that split over a city.",
    "city lost": "Cities destroyed.",
    **{f"city {letter} built": f"Cities placed in column {letter}." for letter in LETTERS},
    **{f"city {letter} lost": f"Cities destroyed in column {letter}." for letter in LETTERS},
}

PLACES = {
    "aim": "Where markers are aimed",
    "intercept": "Where markers get a shot",
    "impact": "Where warheads reach the ground",
}

AUDIT_BOTS = {"easy": 0.2, "medium": 0.2, "expert": 1}


def count(before: Attack, move: int, after: Attack) -> Iterator[tuple[int, str]]:
    return ((DEFENDER, name) for name in _happenings(before, move, after))


def turns(state: Attack) -> int:
    return state.turn


def _happenings(before: Attack, move: int, after: Attack) -> Iterator[str]:
    if move == FIRE:
        yield from ["marker aimed"] * before.placed
        yield from ["marker unused"] * (before.scenario.markers - before.placed)
    for letter in letters_in(after.cities & ~before.cities):
        yield f"city {letter} built"
    for event in narrate(before, move, after):
        facts = event.facts
        if event.kind == "intercept":
            yield "hit" if facts["hit"] else "miss"
            if facts["destroyed"]:
                yield "warhead destroyed"
        elif event.kind == "mirv" and facts["parts"] > 1:
            yield "mirv"
        elif event.kind == "impact" and facts["city"]:
            yield from ("city lost", f"city {facts['column']} lost")
        elif event.kind == "impact":
            yield from ["warhead harmless"] * facts["warheads"]
