"""The coach: the chance to win, what the enemy threatens, and a warning before a fatal move."""

from dataclasses import replace
from typing import Any, cast

from wartable.engine import Stream, View
from wartable.engine.state import legal_moves
from wartable.engine.words import counted

from . import centre
from .hints import explain_moves
from .planning.draft import begin
from .planning.strikes import Striker
from .rules.game import Battle
from .rules.geometry import rival
from .rules.notation import DONE, HALT, LAUNCH, RELEASE
from .rules.pieces import is_ship_of, space_of
from .rules.position import CHOOSING, OPENING, OVER
from .solver.threats import Lookout, Threat
from .tactics import win_chances
from .tactics.knowledge import shipped
from .tactics.levels import LADDER
from .tactics.search import TurnSearch
from .words import SEAT_NAMES

__all__ = ["advise", "explain_moves"]

_TRIALS = 12_000
_DIGGING = 200_000
_MENDING = replace(LADDER["strong"], drafts=12, finalists=1, vetting=60_000)
_GIVING_UP = (LAUNCH, HALT, DONE, RELEASE)
"""The moves besides `end` by which a player gives up the rest of something."""


def advise(view: View) -> dict[str, Any]:
    """`text` and `chance`; in the viewer's turn also `marks`, `warns_before` and any `warning`.

    A mark is a `space` and a `kind`. Of a win for the enemy, `threat` is a ship that takes part
    or the dock where it will appear, `target` is what it hits, and `path` is the line of the last
    shot. With no such win, `target` is a ship that the enemy could attack. `warns_before` has
    `end`, and any move that would give up the last way to mend the turn.
    """
    state = cast(Battle, view.sample(Stream(0)))
    chance = win_chances(state)[max(view.seat, 1) - 1]
    if state.phase in (OPENING, OVER) or state.on_turn != view.seat:
        return {"text": view.prompt, "chance": round(chance, 4)}
    advice: dict[str, Any] = {"chance": round(chance, 4), "marks": [], "warns_before": ["end"]}
    if view.to_move != view.seat:
        return advice | {"text": view.prompt}
    advice |= _after_ending(state)
    if chance == 1:
        advice["text"] = f"You can win in this turn. Look for it! {advice['text']}"
    return advice


def _after_ending(state: Battle) -> dict[str, Any]:
    """What would come of doing nothing more in this turn."""
    after, enemy = begin(state).ended().now, SEAT_NAMES[rival(state.on_turn)]
    if after.phase != CHOOSING:
        return _at_the_end(state, after)
    lookout = Lookout(after, Stream(0))
    lookout.look(_TRIALS, _TRIALS // 5)
    lookout.dig(_DIGGING)
    if threat := lookout.shortest():
        danger = _describe(threat, enemy)
        kinds = {"path": threat.line, "target": threat.targets, "threat": threat.ships}
        return {
            "text": f"As things stand, {danger} {_remedy(threat)}",
            "warning": f"If you do nothing more in this turn, {danger}",
            "warns_before": _last_chances(state, [threat]),
            "marks": _marks(after, kinds),
        }
    exposed = _exposed(after)
    reach = f"{enemy} can attack {counted(len(exposed), 'ship')} of yours."
    return {
        "text": f"No win for {enemy} is in sight. {reach if exposed else ''}".strip(),
        "marks": _marks(after, {"target": exposed}),
    }


def _at_the_end(state: Battle, after: Battle) -> dict[str, Any]:
    if not after.winners:
        return {"text": "This is the last turn: when it ends, the game is drawn."}
    if after.ending != "centre":
        warning = "You have no active ships, so you lose when you end this turn."
        return {"text": warning, "warning": warning}
    warning = centre.warning(state)
    return {
        "text": warning,
        "warning": warning,
        "warns_before": _last_chances(state, []),
        "marks": [{"space": space, "kind": "path"} for space in centre.scoring_spaces(state)],
    }


def _last_chances(state: Battle, known: list[Threat]) -> list[str]:
    """`end`, and each move that gives something up and after which no safe turn is found."""
    moves = [move for move in legal_moves(state) if move in _GIVING_UP]
    if state.cluster_open and RELEASE not in moves:
        moves.append(RELEASE)  # it may follow `done` in one gesture
    fatal = ["end"]
    for move in moves:
        draft = begin(state)
        if move == RELEASE:
            draft.come_to_rest()
        elif move != LAUNCH:
            draft.play(move)
        search = TurnSearch(begin(draft.now), Stream(0), _MENDING, shipped())
        search.threats = known.copy()
        if not search.best().is_safe():
            fatal.append(state.notation.spell(move))
    return fatal


def _describe(threat: Threat, enemy: str) -> str:
    deed = "shoot your core" if threat.ending == "core" else "destroy your last ships"
    if not threat.roll:
        return f"{enemy} can {deed} and win, with no need to roll."
    roll = f"{threat.roll}{'' if threat.roll == 12 else ' or more'}"
    return f"{enemy} can {deed} and win with a roll of {roll} (a {threat.chance():.0%} chance)."


def _remedy(threat: Threat) -> str:
    if threat.ending == "core":
        return "Block the marked line, best with a shielded ship, or hit the ships that take part."
    return "Keep a ship In-Play, out of range or under cover."


def _exposed(state: Battle) -> list[int]:
    """The ships that the seat on turn could attack with one ship, docked or on the board."""
    striker, exposed = Striker(begin(state), Stream(0)), []
    striker.most_ships = 1
    for ship in state.ships():
        striker.restart(0.0)
        if is_ship_of(ship, rival(state.on_turn)) and striker.strike(space_of(ship)):
            exposed.append(space_of(ship))
    return exposed


def _marks(state: Battle, kinds: dict[str, list[int]]) -> list[dict[str, str]]:
    """One for each space, of the last kind that names it."""
    kind_at = {space: kind for kind, spaces in kinds.items() for space in spaces}
    return [{"space": state.board.name(space), "kind": kind} for space, kind in kind_at.items()]
