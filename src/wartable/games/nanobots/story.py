"""What happens in Kamikaze Nanobots, in sentences and in facts for animation.

Every event has `seat`: the player who acts, or whose cover or turn it is.

    kind        facts
    die         sides, face, for (opening, roll or reroll)
    tie         (both roll again)
    turn        turn, refilled (the outers that return to 7)
    steady, roll, keep, reroll, average       value, where one is settled
    dock        space, size, boosted
    fill        space, size, was
    launch      returned (ships back from Out-of-Play)
    select      space
    move        from, to, space (as to), path (with both ends)
    done        space
    eject       from, to, space (as to), amount, boost, size (the target's now), left (0 if the
                ship went Out-of-Play)
    shoot       from, to, space (as to), line (with both ends), target (ship, outer or core),
                removed, left, booster (true if one was shot away)
    detonate    from, to, space (as to), target, destroyed
    emp         space, destroyed, survived (spaces)
    shield, megashield      from, space (the target, or the raiser of a megashield), ships
    drop        cover (shield or megashield), raiser, ships
    join        space, ships
    shift       direction, from and to (lists of spaces, in the same order), space (the first of to)
    halt, release           ships
    end
    points      spaces (of the ships that score as the turn ends), points (red's and blue's now)

`destroyed` has `space`, `seat`, `size` and `kind` (ship or outer) of each piece, the attacker too.
"""

from collections.abc import Callable
from typing import Any

from wartable.engine import Event
from wartable.engine.words import counted, listed

from . import survey
from .rules import notation
from .rules.game import Battle
from .rules.geometry import BLUE, DIRECTIONS, RED, rival
from .rules.pieces import BOOSTED, FULL, MEMBER, OUTER, SHIP, has, seat_of, size_of, space_of
from .rules.position import OPENING, POINTS, REROLLING
from .view import PHASES, cover_facts, members
from .words import SEAT_NAMES, WAYS, describe, kind_of, ship_name


class _Step:
    """One move, with the positions around it."""

    def __init__(self, before: Battle, move: int, after: Battle) -> None:
        self.before, self.after = before, after
        self.verb = before.notation.verb(move)
        self.space = before.notation.space(move)
        self.amount = before.notation.amount(move)
        self.boost = before.notation.boosts(move)
        self.player = SEAT_NAMES[before.on_turn]
        self.name = before.board.name

    @property
    def actor(self) -> str:
        return self.piece_on(self.before.selected)

    @property
    def way(self) -> dict[str, str]:
        to = self.name(self.space)
        return {"from": self.name(self.before.selected), "to": to, "space": to}

    def piece_on(self, space: int) -> str:
        return describe(self.before.board, self.before.at(space))

    def event(self, text: str, /, **facts: Any) -> Event:
        return Event(notation.VERBS[self.verb], text, {"seat": self.before.on_turn, **facts})


def narrate(before: Battle, move: int, after: Battle) -> list[Event]:
    step = _Step(before, move, after)
    events = _roll(step) if step.verb == notation.D12 else [_NARRATORS[step.verb](step)]
    if step.verb == notation.END and before.scoring_ships(before.on_turn):
        events.append(_points(step))
    if after.turn > before.turn:
        events.append(_turn(step))
    if before.covers & ~after.covers:
        covers = survey.covers(before)
        events += [_drop(before, cover) for bit, cover in covers.items() if not bit & after.covers]
    return events


def _roll(step: _Step) -> list[Event]:
    before, face = step.before, step.amount
    seat = {"seat": before.on_turn}
    facts = {**seat, "sides": notation.FACES, "face": face, "for": PHASES[before.phase]}
    events = [Event("die", f"{step.player} rolls {face}.", facts)]
    if before.phase == OPENING and before.on_turn == BLUE and face == before.value:
        events.append(Event("tie", "A tie: both roll again.", seat))
    if before.phase == REROLLING:
        text = f"The average of {before.value} and {face} gives a value of {step.after.value}."
        events.append(Event("average", text, {**seat, "value": step.after.value}))
    return events


def _points(step: _Step) -> Event:
    before, seat = step.before, step.before.on_turn
    own = (space_of(ship) for ship in before.ships() if seat_of(ship) == seat)
    spaces = [step.name(space) for space in own if before.scores_at(space)]
    points = [step.after.stock(POINTS, side) for side in (RED, BLUE)]
    mine, theirs = points if seat == RED else points[::-1]
    standing = "leads" if mine > theirs else "trails" if mine < theirs else "is level at"
    scores = f"scores {counted(len(spaces), 'point')} in the centre"
    text = f"{step.player} {scores}, and {standing} {mine} to {theirs}."
    return Event("points", text, {"seat": seat, "spaces": spaces, "points": points})


def _turn(step: _Step) -> Event:
    before, seat = step.before, step.after.on_turn
    outers = before.board.outers(RED) + before.board.outers(BLUE)
    refilled = [step.name(space) for space in outers if size_of(before.at(space)) < FULL]
    text = f"Turn {step.after.turn}: {SEAT_NAMES[seat]} {'plays' if before.turn else 'starts'}."
    if not before.turn and (points := step.after.points_behind(seat)):
        text += f" {SEAT_NAMES[rival(seat)]} gets a head start of {counted(points, 'point')}."
    if refilled:
        text += f" The outers are repaired on {listed(refilled)}."
    return Event("turn", text, {"seat": seat, "turn": step.after.turn, "refilled": refilled})


def _drop(before: Battle, cover: survey.Cover) -> Event:
    facts = cover_facts(before, cover)
    facts["cover"] = facts.pop("kind")
    text = f"{SEAT_NAMES[cover.seat]}'s {cover.kind} over {listed(facts['ships'])} drops."
    return Event("drop", text, facts)


def _steady(step: _Step) -> Event:
    value = step.after.value
    return step.event(f"{step.player} goes steady, and may dock up to {value}.", value=value)


def _keep(step: _Step) -> Event:
    return step.event(f"{step.player} keeps the {step.after.value}.", value=step.after.value)


def _dock(step: _Step) -> Event:
    ship = f"{'boosted ' if step.boost else ''}{ship_name(step.after.at(step.space))}"
    space = step.name(step.space)
    text = f"{step.player} docks a {ship} on {space}."
    return step.event(text, space=space, size=step.amount, boosted=step.boost)


def _fill(step: _Step) -> Event:
    text = f"{step.piece_on(step.space)} becomes a {ship_name(step.after.at(step.space))}."
    was = size_of(step.before.at(step.space))
    return step.event(text, space=step.name(step.space), size=step.amount, was=was)


def _launch(step: _Step) -> Event:
    count = step.before.returning()
    recovers = f" and recovers {counted(count, 'ship')}" if count else ""
    return step.event(f"{step.player} launches{recovers}.", returned=count)


def _select(step: _Step) -> Event:
    return step.event(f"{step.piece_on(step.space)} is selected.", space=step.name(step.space))


def _move(step: _Step) -> Event:
    path = [
        step.name(space) for space in survey.path(step.before, step.before.selected, step.space)
    ]
    return step.event(f"{step.actor} moves to {path[-1]}.", **step.way, path=path)


def _done(step: _Step) -> Event:
    return step.event(f"{step.actor} is done.", space=step.name(step.before.selected))


def _eject(step: _Step) -> Event:
    origin, target = step.before.selected, step.after.at(step.space)
    left = size_of(step.after.at(origin))
    load = counted(step.amount, "nanobot") + (", with its booster," if step.boost else "")
    text = f"{step.actor} ejects {load} into {step.name(step.space)}, now a {ship_name(target)}"
    text += "." if left else ", and goes Out-of-Play."
    facts = {"amount": step.amount, "boost": step.boost, "size": size_of(target), "left": left}
    return step.event(text, **step.way, **facts)


def _shoot(step: _Step) -> Event:
    before, origin = step.before, step.before.selected
    target, left = before.at(step.space), size_of(step.after.at(step.space))
    direction = before.board.direction(origin, step.space)
    distance = before.board.distance(origin, step.space)
    line = [origin, *survey.line_of_sight(before, origin, direction, distance)]
    if left:
        fate = f", leaving {counted(left, 'nanobot')}"
    else:
        fate = " and captures it" if has(target, SHIP) else " and destroys it"
    return step.event(
        f"{step.actor} shoots {step.piece_on(step.space)}{fate}.",
        **step.way,
        line=[step.name(space) for space in line],
        target=kind_of(target),
        removed=size_of(target) - left,
        left=left,
        booster=has(target, BOOSTED),
    )


def _wrecks(step: _Step, spaces: list[int]) -> list[dict[str, Any]]:
    pieces = {step.name(space): step.before.at(space) for space in spaces}
    return [
        {"space": name, "seat": seat_of(piece), "size": size_of(piece), "kind": kind_of(piece)}
        for name, piece in pieces.items()
    ]


def _detonate(step: _Step) -> Event:
    return step.event(
        f"{step.actor} detonates and destroys {step.piece_on(step.space)}.",
        **step.way,
        target=kind_of(step.before.at(step.space)),
        destroyed=_wrecks(step, [step.before.selected, step.space]),
    )


def _emp(step: _Step) -> Event:
    before, origin = step.before, step.before.selected
    near = [before.at(space) for space in before.board.neighbours(origin)]
    hit = [space_of(piece) for piece in near if has(piece, SHIP | OUTER) and size_of(piece)]
    lost = [space for space in hit if not size_of(step.after.at(space))]
    victims = listed(["itself", *map(step.piece_on, lost)])
    return step.event(
        f"{step.actor} sets off an EMP, which destroys {victims}.",
        space=step.name(origin),
        destroyed=_wrecks(step, [origin, *lost]),
        survived=[step.name(space) for space in hit if space not in lost],
    )


def _cover(step: _Step) -> Event:
    cover = survey.covers(step.after)[step.after.covers & ~step.before.covers]
    ships, raiser = [step.name(space) for space in cover.ships], step.name(cover.raiser)
    over = "itself" if ships == [raiser] else listed(ships)
    facts = {"from": raiser, "space": ships[0] if cover.kind == "shield" else raiser}
    return step.event(f"{step.actor} raises a {cover.kind} over {over}.", **facts, ships=ships)


def _join(step: _Step) -> Event:
    ships = members(step.after)
    text = f"{step.piece_on(step.space)} joins, making a cluster of {len(ships)}."
    return step.event(text, space=step.name(step.space), ships=ships)


def _shift(step: _Step) -> Event:
    origins = [space_of(ship) for ship in step.before.ships() if has(ship, MEMBER)]
    to = [step.name(step.before.board.step(space, step.amount)) for space in origins]
    facts = {"direction": DIRECTIONS[step.amount], "from": members(step.before), "to": to}
    text = f"{step.player}'s cluster shifts {WAYS[step.amount]}, to {listed(to)}."
    return step.event(text, **facts, space=to[0])


def _saying(words: str) -> Callable[[_Step], Event]:
    return lambda step: step.event(f"{step.player} {words}.")


def _to_cluster(words: str) -> Callable[[_Step], Event]:
    return lambda step: step.event(f"{step.player} {words}.", ships=members(step.before))


_NARRATORS: dict[int, Callable[[_Step], Event]] = {
    notation.STEADY: _steady,
    notation.ROLL: _saying("rolls for on-boarding"),
    notation.KEEP: _keep,
    notation.REROLL: _saying("rerolls"),
    notation.DOCK: _dock,
    notation.FILL: _fill,
    notation.LAUNCH: _launch,
    notation.SELECT: _select,
    notation.MOVE: _move,
    notation.DONE: _done,
    notation.EJECT: _eject,
    notation.SHOOT: _shoot,
    notation.DETONATE: _detonate,
    notation.EMP: _emp,
    notation.SHIELD: _cover,
    notation.MEGASHIELD: _cover,
    notation.JOIN: _join,
    notation.SHIFT: _shift,
    notation.HALT: _to_cluster("halts the cluster"),
    notation.RELEASE: _to_cluster("releases the cluster"),
    notation.END: _saying("ends the turn"),
}
