"""Whole positions that agree with all that a viewer has seen, made from its view alone."""

from collections.abc import Iterable

from wartable.engine import Event, Stream, View
from wartable.engine.view import Sampler

from ..rules.game import Airships, Rules, rules_of
from .belief import ROLLED, WORN, Belief, at_start, showed_atk, showed_dfn
from .board import rebuild

_DEALS_BY_ODDS = 30
_LOOK_BACK = 32
_MOST_KEPT = 512
_kept: dict[tuple[Rules, bytes], Belief] = {}


def sampler(view: View) -> Sampler:
    known = rebuild(rules_of(view.options), view.board)
    hidden = beliefs(view)

    def sample(stream: Stream) -> Airships:
        """A game that goes on is not locked. A lock lasts, so it never was, either."""
        state = known.copy()
        deals = 0
        while hidden and (deals == 0 or state.is_locked()):
            for seat, belief in hidden.items():
                # If only unlikely holds leave the game open, stop going by the odds.
                belief.deal(state.ship(seat), stream, deals < _DEALS_BY_ODDS)
            deals += 1
        return state

    return sample


def beliefs(view: View) -> dict[int, Belief]:
    """For each seat whose cargo the viewer cannot see, the odds of what it holds."""
    rules = rules_of(view.options)
    ships = view.board["ships"]
    return {
        seat: believe(rules, bytes(trace))
        for seat, trace in traces_of(view.history, rules).items()
        if ships[seat - 1]["cargo"] is None
    }


def traces_of(history: Iterable[Event], rules: Rules) -> dict[int, bytearray]:
    traces = {seat: bytearray() for seat in range(1, rules.players + 1)}
    for event in history:
        if event.kind == "item":
            traces[event.facts["seat"]].append(ROLLED)
        elif event.kind == "attack":
            traces[event.facts["seat"]].append(showed_atk(event.facts["atk"]))
            traces[event.facts["target"]].append(showed_dfn(event.facts["dfn"]))
            if rules.wear and not event.facts["hit"]:
                traces[event.facts["target"]].append(WORN)
    return traces


def believe(rules: Rules, trace: bytes) -> Belief:
    """Carries on from a recent answer, so that a long game costs no more than a short one."""
    belief, known = at_start(rules), 0
    for length in range(len(trace), max(len(trace) - _LOOK_BACK, 0), -1):
        if recent := _kept.get((rules, trace[:length])):
            belief, known = recent, length
            break
    for sign in trace[known:]:
        belief = belief.after(sign)
    if len(_kept) >= _MOST_KEPT:
        _kept.clear()
    _kept[rules, trace] = belief
    return belief
