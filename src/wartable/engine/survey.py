"""What a game need not declare, because seeded random play shows it."""

from collections.abc import Iterator, Sequence
from functools import cache

from wartable.engine.catalogue import Entry
from wartable.engine.state import (
    CHANCE,
    NOBODY,
    RIVALS,
    TEAM,
    UNDECIDED,
    Moves,
    State,
    winning_seats,
)
from wartable.engine.stream import Stream
from wartable.engine.variant import Variant, telling_variants

_MOVES_FOR_DICE = 5_000
_MOVES_FOR_WINNERS = 50_000


@cache
def has_chance(entry: Entry) -> bool:
    """Whether chance ever moves, in any preset or at either end of any option."""
    positions = _random_play(telling_variants(entry), _MOVES_FOR_DICE)
    return any(state.to_move == CHANCE for state in positions)


@cache
def sides_of(entry: Entry) -> int:
    """RIVALS, TEAM or UNDECIDED: whether the seats play against each other. See `score`."""
    if entry.cooperative is not None:
        return TEAM if entry.cooperative else RIVALS
    presets = [Variant.of(entry, preset) for preset in entry.presets]
    contests = [variant for variant in presets if variant.seats > 1]
    won_together: set[bool] = set()
    for state in _random_play(contests, _MOVES_FOR_WINNERS):
        if state.to_move == NOBODY:
            if 0 < len(winning_seats(state)) < state.seats:
                return RIVALS
            won_together.add(state.winners != 0)
    return TEAM if len(won_together) == 2 else UNDECIDED if contests else RIVALS


def is_one_side(variant: Variant) -> bool:
    """Whether all who play win or lose together: a solo game, or a co-operative one."""
    return variant.seats == 1 or sides_of(variant.entry) == TEAM


def _random_play(variants: Sequence[Variant], count: int) -> Iterator[State]:
    """About `count` positions: a game of each variant in turn, again and again."""
    stream, moves, left = Stream(0), Moves(), count
    while left > 0 and variants:
        for variant in variants:
            state = variant.start()
            for _ in range(count // 5):
                left -= 1
                yield state
                if not (choices := moves.refill(state)):
                    break
                state.play(moves.at(stream.below(choices)))
