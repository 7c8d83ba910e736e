"""The coach: the chance to win, what the enemy threatens, and a warning before a fatal `end`."""

from typing import Any, cast

from wartable.engine import Stream, View
from wartable.engine.words import counted

from .planning.draft import begin
from .rules.game import Battle
from .rules.geometry import rival
from .rules.notation import END
from .rules.position import CHOOSING, OPENING, OVER
from .solver import find_win
from .solver.hunt import Hunter
from .solver.threats import Threat, find_threat
from .tactics import win_chances
from .words import SEAT_NAMES

_OWN_WORK = 60_000
_THREAT_WORK = 200_000


def advise(view: View) -> dict[str, Any]:
    """`text` and `chance`; in the viewer's turn also `marks`, `warns_before` and any `warning`.

    A mark is a `space` and a `kind`. Of a win for the enemy, `threat` is a ship that takes part
    or the dock where it will appear, `target` is what it hits, and `path` is the line of the last
    shot. With no such win, `target` is a ship that the enemy could attack.
    """
    state = cast(Battle, view.sample(Stream(0)))
    chance = win_chances(state)[max(view.seat, 1) - 1]
    if state.phase in (OPENING, OVER) or state.on_turn != view.seat:
        return {"text": view.prompt, "chance": round(chance, 4)}
    advice: dict[str, Any] = {"chance": round(chance, 4), "marks": [], "warns_before": ["end"]}
    if view.to_move != view.seat:
        return advice | {"text": view.prompt}
    advice |= _after_ending(state)
    if find_win(state, _OWN_WORK).win:
        advice |= {
            "text": f"You can win in this turn. Look for it! {advice['text']}",
            "chance": 1.0,
        }
    return advice


def _after_ending(state: Battle) -> dict[str, Any]:
    """What would come of doing nothing more in this turn."""
    draft, enemy = begin(state), SEAT_NAMES[rival(state.on_turn)]
    draft.come_to_rest()
    draft.play(END)
    after = draft.now
    if after.phase != CHOOSING:
        if not after.winners:
            return {"text": "This is the last turn: when it ends, the game is drawn."}
        warning = "You have no active ships, so you lose when you end this turn."
        return {"text": warning, "warning": warning}
    if threat := find_threat(after, Stream(0), _THREAT_WORK):
        danger = _describe(threat, enemy)
        kinds = {"path": threat.line, "target": threat.targets, "threat": threat.ships}
        return {
            "text": f"As things stand, {danger} {_remedy(threat)}",
            "warning": f"If you end your turn now, {danger}",
            "marks": _marks(after, kinds),
        }
    exposed = _exposed(after)
    reach = f"{enemy} can attack {counted(len(exposed), 'ship')} of yours."
    return {
        "text": f"No win for {enemy} is in sight. {reach if exposed else ''}".strip(),
        "marks": _marks(after, {"target": exposed}),
    }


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
    scout, exposed = Hunter(begin(state), Stream(0)), []
    for ship in scout.enemy_ships():
        scout.aim([ship])
        scout.forget()
        for unit in scout.draft.units():
            scout.scout(unit, False)
        if scout.best:
            exposed.append(ship)
    return exposed


def _marks(state: Battle, kinds: dict[str, list[int]]) -> list[dict[str, str]]:
    """One for each space, of the last kind that names it."""
    kind_at = {space: kind for kind, spaces in kinds.items() for space in spaces}
    return [{"space": state.board.name(space), "kind": kind} for space, kind in kind_at.items()]
