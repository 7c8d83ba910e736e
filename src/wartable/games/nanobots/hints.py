"""A turn's moves as a few sentences, with marks on the board.

A turn has dozens of moves but few ideas. So each ship is followed through the turn, and is then
told by what it came to do: all the joining, shifting and ejecting behind one shot is one sentence.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from wartable.engine import Stream, View
from wartable.engine.state import score
from wartable.engine.words import counted, listed

from . import survey
from .rules import notation
from .rules.game import Battle
from .rules.pieces import (
    CORE,
    MEMBER,
    OUTER,
    SHIP,
    SHIP_NAMES,
    has,
    is_ship_of,
    seat_of,
    size_of,
    space_of,
)
from .words import ship_name, times

Step = dict[str, Any]

_MOST_ATTACKS, _MOST_ATTACKS_OF_A_WIN = 3, 5
_MOST_NAMED = 2
"""More ships than this that merely dock or move are counted, and not named one by one."""
_ALONE = {
    notation.ROLL: "Roll for on-boarding.",
    notation.REROLL: "Reroll, and take the average of the two dice.",
}


@dataclass(eq=False)
class _Ship:
    """What one ship does. `until` is how many moves are made once it has done that."""

    name: str
    origin: int
    space: int
    until: int = 0
    clustered: bool = False
    spent: bool = False
    """It has emptied itself into another."""
    donors: list["_Ship"] = field(default_factory=list)
    grown_to: str = ""
    attack: int = 0
    """The verb."""
    victims: list[int] = field(default_factory=list)
    """The pieces that it hits, as they were. A piece that is shot twice is there twice."""

    @property
    def party(self) -> list["_Ship"]:
        return list(dict.fromkeys([self, *self.donors]))


class _Turn:
    """Follows the moves from a position, and then tells them."""

    def __init__(self, state: Battle, moves: Sequence[int]) -> None:
        self.state, self.seat = state, state.on_turn
        self.ships = [
            _Ship(ship_name(ship), space_of(ship), space_of(ship))
            for ship in state.ships()
            if is_ship_of(ship, self.seat)
        ]
        self.at = {ship.space: ship for ship in self.ships}
        self.choice = ""
        self.loaded: dict[int, list[_Ship]] = {notation.DOCK: [], notation.FILL: []}
        self.covers: dict[int, list[int]] = {notation.SHIELD: [], notation.MEGASHIELD: []}
        self.launched = self.covered = 0
        self.line: list[int] = []
        """The spaces from which and through which the core is shot."""
        for made, move in enumerate(moves, 1):
            before = state.copy()
            state.play(move)
            verb, space = state.notation.verb(move), state.notation.space(move)
            if verb in (notation.STEADY, notation.KEEP, notation.DOCK, notation.FILL):
                self._on_board(verb, space, state.notation.boosts(move))
                self.launched = made
            elif verb in (notation.MOVE, notation.SHIFT):
                self._travel(before, move, made)
            elif verb in self.covers:
                self.covers[verb].append(space if verb == notation.SHIELD else before.selected)
                self.covered = made
            elif verb in (notation.EJECT, notation.SHOOT, notation.DETONATE, notation.EMP):
                self._act(before, verb, space, made)
        self.wins = score(state, self.seat) == 1

    def _on_board(self, verb: int, space: int, boosted: bool) -> None:
        if verb not in self.loaded:
            self.choice = "go steady" if verb == notation.STEADY else f"keep the {self.state.value}"
            return
        if verb == notation.DOCK:
            self.at[space] = _Ship("", space, space)
            self.ships.append(self.at[space])
        self.at[space].name = ("boosted " if boosted else "") + ship_name(self.state.at(space))
        self.loaded[verb].append(self.at[space])

    def _travel(self, before: Battle, move: int, made: int) -> None:
        goals = {before.selected: before.notation.space(move)}
        if shifts := before.notation.verb(move) == notation.SHIFT:
            members = [space_of(ship) for ship in before.ships() if has(ship, MEMBER)]
            goals = {at: before.board.step(at, before.notation.amount(move)) for at in members}
        for ship in [self.at.pop(origin) for origin in goals]:
            ship.space, ship.until = goals[ship.space], made
            ship.clustered |= shifts
            self.at[ship.space] = ship

    def _act(self, before: Battle, verb: int, space: int, made: int) -> None:
        origin, board = before.selected, before.board
        ship = self.at[origin]
        ship.until = made
        if verb == notation.EJECT:
            fed = self.at[space]
            ship.spent = self.state.is_empty(origin)
            fed.donors += ship.party
            fed.grown_to, fed.until = ship_name(self.state.at(space)), made
            return
        ship.attack = verb
        if verb == notation.EMP:
            near = [before.at(each) for each in board.neighbours(origin)]
            hit = [piece for piece in near if has(piece, SHIP | OUTER) and size_of(piece)]
            ship.victims = [piece for piece in hit if seat_of(piece) != self.seat]
            return
        earlier = [piece for piece in ship.victims if space_of(piece) == space]
        ship.victims.append(earlier[0] if earlier else before.at(space))
        if has(before.at(space), CORE):
            way, reach = board.direction(origin, space), board.distance(origin, space)
            self.line = [origin, *survey.line_of_sight(before, origin, way, reach)]

    def steps(self) -> Iterator[Step]:
        attackers = sorted((ship for ship in self.ships if ship.attack), key=lambda s: s.until)
        told = {donor for ship in self.ships for donor in ship.donors if donor is not ship}
        rest = [ship for ship in self.ships if not ship.attack and ship not in told]
        yield from self._on_boarding()
        yield from self._attacks(attackers)
        yield from self._merges([ship for ship in rest if ship.donors])
        yield from self._journeys([s for s in rest if s.space != s.origin and not s.donors])
        yield from self._covers()

    def _on_boarding(self) -> Iterator[Step]:
        docked, filled = self.loaded.values()
        parts = [self.choice] if self.choice else []
        if len(docked) > _MOST_NAMED:
            counts = Counter(ship.name for ship in docked).most_common()
            kinds = [f"a {name}" if n == 1 else counted(n, name) for name, n in counts]
            parts.append(f"dock {listed(kinds)}")
        elif docked:
            parts.append(
                f"dock {listed([f'a {s.name} on {self._name(s.origin)}' for s in docked])}"
            )
        if len(filled) == 1:
            parts.append(f"refill the ship on {self._name(filled[0].origin)} as a {filled[0].name}")
        elif filled:
            parts.append(f"refill {self._ships_on(ship.origin for ship in filled)}")
        if parts:
            yield self._step(parts, self.launched)

    def _attacks(self, ships: list[_Ship]) -> Iterator[Step]:
        wins = self.wins
        most = _MOST_ATTACKS_OF_A_WIN if wins else _MOST_ATTACKS
        lesser: list[_Ship] = []
        if len(ships) > most:  # The last of a win is the point of it; else the first matter most.
            lesser = ships[: 1 - most] if wins else ships[most - 1 :]
            ships = [ship for ship in ships if ship not in lesser]
        steps = []
        for ship in ships:
            deed = self._deed(ship) + (" to win" if wins and ship is ships[-1] else "")
            parts = [*self._approach(ship), deed]
            if len(parts) == 1:
                parts = [f"with the {ship.name} on {self._name(ship.space)}, {deed}"]
            steps.append(self._step(parts, ship.until, _places([ship]), ship.victims))
        if lesser:
            victims = list(dict.fromkeys(piece for ship in lesser for piece in ship.victims))
            spaces = listed(list(dict.fromkeys(self._name(space_of(each)) for each in victims)))
            words = f"attack {spaces} with {self._ships_on(ship.origin for ship in lesser)}"
            steps.append(self._step([words], lesser[-1].until, _places(lesser), victims))
        yield from sorted(steps, key=lambda step: step["until"])

    def _approach(self, ship: _Ship) -> list[str]:
        """How a ship comes to be where it acts, and as large as it is."""
        origin, place, party = self._name(ship.origin), self._name(ship.space), ship.party
        if len(party) == 1:
            company = " in a cluster" if ship.clustered else ""
            moved = ship.space != ship.origin
            return [f"move the {ship.name} on {origin} to {place}{company}"] if moved else []
        ships, result = self._ships_on(each.origin for each in party), ship.grown_to
        verb = "merge {} into" if all(each.spent for each in party[1:]) else "use {} to make"
        if any(each.clustered for each in party):
            return [
                f"bring up {ships} in a cluster",
                f"{verb.format('them')} a {result} on {place}",
            ]
        return [f"{verb.format(ships)} a {result} on {place}"]

    def _deed(self, ship: _Ship) -> str:
        victims = Counter(ship.victims)
        named = [
            self._piece(piece) + (f" {times(n)}" if n > 1 else "") for piece, n in victims.items()
        ]
        opened = [space_of(p) for p in victims if space_of(p) in self.line and not has(p, CORE)]
        deed = {
            notation.SHOOT: "shoot",
            notation.DETONATE: "detonate it against",
            notation.EMP: "set off its EMP beside" if named else "set off its EMP",
        }[ship.attack]
        words = f"{deed} {listed(named)}".strip()
        opens = opened and not any(has(piece, CORE) for piece in victims)
        return f"{words} to open the line to the core" if opens else words

    def _merges(self, ships: list[_Ship]) -> Iterator[Step]:
        until = max((ship.until for ship in ships), default=0)
        if len(ships) == 1:
            yield self._step(self._approach(ships[0]), until, _places(ships))
        elif ships:
            made = listed([f"a {ship.grown_to} on {self._name(ship.space)}" for ship in ships])
            yield self._step([f"eject into neighbours to make {made}"], until, _places(ships))

    def _journeys(self, ships: list[_Ship]) -> Iterator[Step]:
        scores = self.state.setup.centre > 0
        scoring = [ship for ship in ships if scores and self.state.scores_at(ship.space)]
        others = [ship for ship in ships if ship not in scoring]
        parts = []
        if scoring:
            parts.append(
                f"bring {self._ships_on(s.origin for s in scoring)} to the centre to score"
            )
        if len(others) > _MOST_NAMED:
            more = " more" if scoring or any(ship.attack for ship in self.ships) else ""
            parts.append(f"move {len(others)}{more} ships to the marked spaces")
        else:
            parts += [part for ship in others for part in self._approach(ship)]
        if ships:
            until = max(ship.until for ship in ships)
            yield self._step(parts, until, [ship.space for ship in ships])

    def _covers(self) -> Iterator[Step]:
        shielded, raisers = self.covers.values()
        parts = [f"shield {self._ships_on(shielded)}"] if shielded else []
        if raisers:
            what = "a megashield" if len(raisers) == 1 else "megashields"
            parts.append(f"raise {what} on {listed([self._name(space) for space in raisers])}")
        if parts:
            yield self._step(parts, self.covered, [*shielded, *raisers])

    def _name(self, space: int) -> str:
        return self.state.board.name(space)

    def _ships_on(self, spaces: Iterable[int]) -> str:
        names = [self._name(space) for space in dict.fromkeys(spaces)]
        return f"the {'ship' if len(names) == 1 else 'ships'} on {listed(names)}"

    def _piece(self, piece: int) -> str:
        if has(piece, CORE):
            return "the core"
        side = "your own" if seat_of(piece) == self.seat else "the enemy"
        kind = "outer" if has(piece, OUTER) else SHIP_NAMES[size_of(piece)]
        return f"{side} {kind} on {self._name(space_of(piece))}"

    def _step(
        self, parts: list[str], until: int, spaces: Sequence[int] = (), victims: Sequence[int] = ()
    ) -> Step:
        text = parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])}, and {parts[-1]}"
        kinds = dict.fromkeys(spaces, "plan") | dict.fromkeys(map(space_of, victims), "target")
        marks = [{"space": self._name(space), "kind": kind} for space, kind in kinds.items()]
        return {"text": f"{text[0].upper()}{text[1:]}.", "marks": marks, "until": until}


def _places(ships: list[_Ship]) -> list[int]:
    """Where these ships and their donors start, and where they act."""
    return [at for ship in ships for at in (*(each.origin for each in ship.party), ship.space)]


def explain_moves(view: View, moves: Sequence[int]) -> list[Step]:
    """Marks of the kind `plan` are ships that take part and their goals; a `target` is hit."""
    turn = _Turn(cast(Battle, view.sample(Stream(0))), moves)
    steps = list(turn.steps())
    if turn.wins:
        steps.sort(key=lambda step: step["until"])
    if moves[-1] in _ALONE or not steps:
        text = _ALONE.get(moves[-1], "Leave your ships as they are, and end the turn.")
        steps.append({"text": text, "marks": [], "until": len(moves)})
    return steps
