# wartable: compiled
"""A quick search for a win from the middle of a ship's or a cluster's go.

An assault is planned only from rest. So this lists the likely ways to finish the go, and plans
assaults after each, with more trials for those that come nearest.
"""

from typing import Final

from mypy_extensions import i64

from wartable.engine.state import legal_moves
from wartable.engine.stream import Stream

from ..planning.draft import Draft, fingerprint
from ..rules.game import Battle
from ..rules.notation import DONE, EJECT, MEGASHIELD, MOVE, SHIELD
from ..rules.pieces import FINISHED, FULL, has, seat_of, size_of
from ..rules.position import OVER, SELECTED
from .assault import Assault

_FEW_TRIALS: Final = 12


def win_from_midturn(start: Draft, stream: Stream, trials: i64) -> Draft | None:
    assaults: list[Assault] = []
    for ending in _endings(start, 100 + 2 * trials):
        if ending.is_won():
            return ending
        if ending.now.phase != OVER and len(assaults) <= trials // _FEW_TRIALS:
            assaults.append(Assault(ending, stream))
    share: i64 = _FEW_TRIALS
    while assaults:
        for assault in assaults:
            won = assault.search(share, 2 * share)
            if won is not None:
                return won
        assaults.sort(key=_shortfall)
        assaults, share = assaults[: len(assaults) // 3], min(3 * share, trials)
    return None


def _shortfall(assault: Assault) -> int:
    return assault.shortfall()


def _endings(start: Draft, most: i64) -> list[Draft]:
    """Breadth first. Of those that differ only in where finished ships stand, two are kept."""
    queue, seen = [start], {fingerprint(start.now)}
    effects: dict[int, int] = {}
    endings: list[Draft] = []
    for draft in queue:
        for move in reversed(legal_moves(draft.now)):
            if len(seen) >= most or _is_idle(draft.now, move, draft is start):
                continue
            after = draft.copy()
            after.now.play(move)
            after.orders.append(move)
            key = fingerprint(after.now)
            if key in seen:
                continue
            seen.add(key)
            if not after.is_at_rest():
                queue.append(after)
                continue
            effect = _effect(after.now)
            effects[effect] = effects.get(effect, 0) + 1
            if effects[effect] <= 2:
                endings.append(after)
    return endings


def _is_idle(state: Battle, move: i64, is_first: bool) -> bool:
    """Covers are. Within a cluster so are walks, and ejecting much less than fits."""
    verb = state.notation.verb(move)
    if verb == EJECT and state.cluster_open:
        room = FULL - size_of(state.at(state.notation.space(move)))
        return state.notation.amount(move) < min(size_of(state.at(state.selected)), room) - 1
    if verb == MOVE or (verb == DONE and state.phase == SELECTED):
        return not is_first
    return verb in (SHIELD, MEGASHIELD)


def _effect(state: Battle) -> i64:
    """A digest of the enemy's pieces, and of our ships that still have their go."""
    digest: i64 = 0
    mixer = Stream(0)
    for slot in range(2, state.ships_end):
        piece = state.pieces[slot]
        if seat_of(piece) != state.on_turn or not has(piece, FINISHED):
            mixer.restart(piece, 0, 0)
            digest ^= mixer.register
    return digest
