"""The moves of a whole game that agrees with all that a viewer has seen, made from its view alone.

A sample settles what each rival holds now. From there this walks the rival's trace backwards,
and at each step draws a hold by the odds that the belief gave it then.
"""

from typing import cast

from wartable.engine import Event, Stream, View

from ..rules.game import Airships
from ..rules.notation import CREW_ATK, CREW_DFN, D6, ITEM, LOSE_ATK, LOSE_DFN
from .belief import ROLLED, Belief, after_attack, at_start
from .sampling import traces_of


def retrace(view: View, stream: Stream) -> list[int]:
    sample = cast(Airships, view.sample(stream))
    item_turns = {
        seat: _item_turns(sample, seat, trace, stream)
        for seat, trace in traces_of(view.history, sample.rules).items()
        if seat != view.seat
    }
    moves: list[int] = []
    in_own_item_turn = False
    for event in view.history:
        in_own_item_turn = event.kind == "roll" or (in_own_item_turn and event.kind != "item")
        if in_own_item_turn:
            moves += _own_moves(event)
        elif event.kind == "item" and event.facts["seat"] in item_turns:
            moves += item_turns[event.facts["seat"]].pop()
        elif event.kind in ("fly", "attack", "pass"):
            aim = event.facts.get("to") or event.facts.get("target", "")
            moves.append(view.variant.numbers[f"{event.kind} {aim}".strip()])
    return moves


def _own_moves(event: Event) -> list[int]:
    is_atk = event.facts.get("item") == "atk"
    if event.kind == "roll":
        return [ITEM]
    if event.kind == "die":
        return [D6 + event.facts["face"]]
    if event.kind == "lose":
        return [LOSE_ATK if is_atk else LOSE_DFN]
    return [CREW_ATK if is_atk else CREW_DFN] if event.facts.get("crew") else []


def _item_turns(sample: Airships, seat: int, trace: bytearray, stream: Stream) -> list[list[int]]:
    """The moves of each item turn that brought a ship to its hold, the latest first."""
    beliefs = [at_start(sample.rules)]
    for sign in trace[:-1]:
        beliefs.append(beliefs[-1].after(sign))
    hold, turns = beliefs[0].table.of(sample.ship(seat)), []
    for sign, belief in reversed(list(zip(trace, beliefs, strict=False))):
        hold, moves = _step_back(belief, sign, hold, stream)
        turns += [moves] if moves else []
    return turns


def _step_back(belief: Belief, sign: int, hold: int, stream: Stream) -> tuple[int, list[int]]:
    """A hold that `sign` may have turned into this one, with the moves if it was an item turn."""
    ways: list[tuple[float, int, list[int]]] = []
    for earlier in belief.holds:
        weight = belief.chance(earlier)
        if sign == ROLLED:
            turns = belief.table.item_turns[earlier]
            ways += [(weight * sum(t.odds), earlier, t.moves) for t in turns if t.hold == hold]
        elif after_attack(belief.table, earlier, sign) == hold:
            ways.append((weight, earlier, []))
    point = stream.fraction() * sum(way[0] for way in ways)
    for weight, earlier, moves in ways:
        if (point := point - weight) < 0:
            return earlier, moves
    return ways[-1][1:]
