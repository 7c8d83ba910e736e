"""What happens in ICBM Attack, in sentences and in facts for animation.

    kind       facts
    city       column, space
    gap        column
    wave       wave, spaces
    aim        space, markers (now in that space)
    fire       markers (space to count)
    die        sides, face, for (move, mirv or intercept), space; one of the next three follows
    move       from, to
    mirv       space, parts (1 or 3)
    intercept  space, hit, destroyed (the whole warhead is gone), parts (that it has left)
    impact     space, column, warheads, city (true if one stood there and is now destroyed)
    turn_end   (the markers come back)

The move that ends a turn tells its own events first, then impacts, `turn_end`, and any new wave.
"""

from wartable.engine import Event
from wartable.engine.words import counted, listed

from .rules.game import (
    AIMING,
    BUILDING,
    CHECKING_MIRVS,
    INTERCEPTING,
    MIRV_FACE,
    MIRV_PARTS,
    MOVING,
    PICKING_GAPS,
    Attack,
)
from .rules.geometry import FACES, LETTERS
from .rules.notation import FIRE, FIRST_CITY, face_of, first_aim, first_gap
from .view import PHASES

_DICE_PHASES = (MOVING, CHECKING_MIRVS, INTERCEPTING)


def narrate(before: Attack, move: int, after: Attack) -> list[Event]:
    events = _roll(before, face_of(move)) if before.phase in _DICE_PHASES else [_pick(before, move)]
    if ends_turn(before, after):
        events += [
            _impact(before, column, count) for column, count in impacts(before, move).items()
        ]
        ending = "The markers come back." if before.placed else "The turn ends."
        events.append(Event("turn_end", ending))
    if after.wave > before.wave:
        events.append(_wave(after))
    return events


def ends_turn(before: Attack, after: Attack) -> bool:
    return before.phase in _DICE_PHASES and after.phase not in _DICE_PHASES


def parts_left(before: Attack, face: int) -> int:
    """The live parts of the warhead that is being engaged, after this roll to hit."""
    return before.live_parts(before.space) - (face >= before.scenario.hit)


def impacts(before: Attack, move: int) -> dict[int, int]:
    """The warheads that reach the ground in each column, if this die ends the turn."""
    grid, face = before.grid, face_of(move)
    sky = [before.warheads[space] for space in range(grid.spaces)]
    if before.phase == MOVING:
        sky[grid.landing(before.space, face)] += 1
    elif before.phase == INTERCEPTING and parts_left(before, face) == 0:
        sky[before.space] -= 1
    return {column: sky[column] for column in range(grid.columns) if sky[column]}


def _pick(before: Attack, move: int) -> Event:
    grid = before.grid
    if before.phase == BUILDING:
        column = move - FIRST_CITY
        facts = {"column": LETTERS[column], "space": grid.name(column)}
        return Event("city", f"A city is placed in column {LETTERS[column]}.", facts)
    if before.phase == PICKING_GAPS:
        letter = LETTERS[move - first_gap(grid)]
        text = f"Wave {before.wave + 1} will have no warhead in column {letter}."
        return Event("gap", text, {"column": letter})
    assert before.phase == AIMING
    if move == FIRE:
        text = f"Fire, with {counted(before.placed, 'marker') if before.placed else 'no markers'}."
        return Event("fire", text, {"markers": before.snapshot()["markers"]})
    space = move - first_aim(grid)
    name, stacked = grid.name(space), before.markers[space] + 1
    text = f"{'Another' if stacked > 1 else 'A'} marker is aimed at {name}."
    return Event("aim", text, {"space": name, "markers": stacked})


def _roll(before: Attack, face: int) -> list[Event]:
    space = before.grid.name(before.space)
    facts = {"sides": FACES, "face": face, "for": PHASES[before.phase], "space": space}
    tell = {MOVING: _move, CHECKING_MIRVS: _mirv_check, INTERCEPTING: _intercept}[before.phase]
    return [Event("die", f"The die shows {face}.", facts), tell(before, space, face)]


def _move(before: Attack, space: str, face: int) -> Event:
    grid = before.grid
    landing = grid.landing(before.space, face)
    way = ("drifts left", "falls straight", "drifts right")[
        grid.column(landing) - grid.column(before.space) + 1
    ]
    to = grid.name(landing)
    return Event("move", f"The warhead on {space} {way} to {to}.", {"from": space, "to": to})


def _mirv_check(before: Attack, space: str, face: int) -> Event:
    parts = MIRV_PARTS if face == MIRV_FACE else 1
    fate = "is a MIRV and splits into three parts" if parts > 1 else "stays in one piece"
    text = f"The warhead over city {LETTERS[before.space]} {fate}."
    return Event("mirv", text, {"space": space, "parts": parts})


def _intercept(before: Attack, space: str, face: int) -> Event:
    hit, left = face >= before.scenario.hit, parts_left(before, face)
    if not hit:
        text = f"The marker on {space} misses."
    elif left:
        text = f"The marker on {space} hits the MIRV, which has {counted(left, 'part')} left."
    else:
        text = f"The marker on {space} destroys a warhead."
    facts = {"space": space, "hit": hit, "destroyed": left == 0, "parts": left}
    return Event("intercept", text, facts)


def _impact(before: Attack, column: int, count: int) -> Event:
    letter, city = LETTERS[column], before.has_city(column)
    warheads, ending = ("A warhead", "s") if count == 1 else (f"{count} warheads", "")
    if city:
        text = f"{warheads} destroy{ending} city {letter}."
    else:
        ground = "the ruins of city" if before.ruins >> column & 1 else "open ground in column"
        text = f"{warheads} fall{ending} on {ground} {letter}."
    facts = {"space": before.grid.name(column), "column": letter, "warheads": count, "city": city}
    return Event("impact", text, facts)


def _wave(after: Attack) -> Event:
    grid = after.grid
    top = [grid.space(column, 1) for column in range(grid.columns)]
    spaces = [grid.name(space) for space in top if after.warheads[space]]
    where = "in every column" if len(spaces) == grid.columns else f"on {listed(spaces)}"
    text = f"Wave {after.wave} of {after.scenario.waves} arrives {where}."
    return Event("wave", text, {"wave": after.wave, "spaces": spaces})
