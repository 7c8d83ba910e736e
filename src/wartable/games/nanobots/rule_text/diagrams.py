"""The rule page's diagrams that depend on the ships' table, as arguments for `diagram`.

Each picks ships that can do what it shows, and is left out if none can. A position is set up on a
plain hexagon by ships that all move fast, but with the variant's own reach and shots. Points are
axial coordinates from the centre, with red's mothership to the west.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import permutations
from typing import Any

from wartable.engine import Options
from wartable.engine.words import counted

from ..rules.geometry import BLUE, RED
from ..rules.maps import STEPS, Point, letter
from ..rules.pieces import DEFENDER, DESTROYER, DROID, FIGHTER, FULL, NUKE
from .ships import Ship

Diagram = dict[str, Any]

_RADIUS, _LARGEST_RADIUS = 7, 12
_FASTEST = 12


def diagrams(options: Options, fleet: Sequence[Ship]) -> dict[str, Diagram | None]:
    makers: dict[str, Callable[[_Scene, Sequence[Ship]], Diagram | None]] = {
        "moving": _moving,
        "sight": _sight,
        "covers": _covers,
        "cluster": _cluster,
        "merged": _merged,
        "breach": _breach,
    }
    made = {name: make(_Scene(options), fleet) for name, make in makers.items()}
    return {name: diagram and {"name": name, **diagram} for name, diagram in made.items()}


class _Scene:
    """The moves that lead to a position in which red has launched."""

    def __init__(self, options: Options) -> None:
        self.radius = _RADIUS
        self._tables = {"reach": options["reach"], "shots": options["shots"]}
        self._moves = ["d12 9; d12 4; steady"]

    def name(self, point: Point) -> str:
        return f"{letter(point[0] + self.radius)}{point[1] + self.radius + 1}"

    def place(self, red: Mapping[Point, int], blue: Mapping[Point, int] | None = None) -> None:
        """Dock each ship in a turn of its own, and move it to its point."""
        docks = {RED: (4 - self.radius, 0), BLUE: (self.radius - 4, 0)}
        ships = [
            (seat, *ship) for seat, own in ((RED, red), (BLUE, blue or {})) for ship in own.items()
        ]
        for seat, point, size in sorted(ships, key=lambda ship: ship[1] in docks.values()):
            dock = self.name(docks[seat])
            move = f"select {dock}; move {self.name(point)}; done" if point != docks[seat] else ""
            turns = [f"dock {dock} {size}; launch; {move}; end; steady", "launch; end; steady"]
            self._moves += turns if seat == RED else reversed(turns)
        self._moves.append("launch")

    def play(self, verb: str, *words: Point | int | str) -> None:
        spelt = (self.name(word) if isinstance(word, tuple) else str(word) for word in words)
        self._moves.append(" ".join([verb, *spelt]))

    def diagram(
        self,
        caption: str,
        around: Iterable[Point],
        arrows: Iterable[Sequence[Point]] = (),
        rings: Iterable[Point] = (),
    ) -> Diagram:
        return {
            "caption": caption,
            "moves": "; ".join(self._moves),
            "options": {"radius": self.radius, "speed": [_FASTEST] * FULL, **self._tables},
            "around": " ".join(map(self.name, around)),
            "arrows": " ".join(">".join(map(self.name, path)) for path in arrows),
            "rings": " ".join(map(self.name, rings)),
        }


def _moving(scene: _Scene, fleet: Sequence[Ship]) -> Diagram | None:
    path = [(-3, 0), (-2, -1), (-1, -1), (-1, 0)]
    ship = min(fleet, key=lambda ship: (ship.speed == 0, ship.speed < 3, abs(ship.speed - 3)))
    if ship.speed == 0:
        return None
    scene.place({path[0]: ship.size, (-2, 0): DEFENDER})
    some = "them" if ship.speed == 3 else "3 of them"
    spends = f"may spend {some} going round" if ship.speed >= 3 else "cannot pass through"
    caption = f"A {ship.name} has {counted(ship.speed, 'step')}, and {spends} another ship."
    return scene.diagram(caption, [(-3, -1), (0, 1), (-4, 1)], [path[: ship.speed + 1]])


def _sight(scene: _Scene, fleet: Sequence[Ship]) -> Diagram | None:
    shooters = [ship for ship in fleet if ship.shots]
    if not shooters:
        return None
    ship = min(shooters, key=lambda ship: (ship.reach < 3, abs(ship.reach - 3)))
    scene.radius = min(max(_RADIUS, ship.reach + 4), _LARGEST_RADIUS)
    near = min(ship.reach, 2)
    target, hidden, aside = (near, 0), (near + 1, 0), (1, 1)
    scene.place({(0, 0): ship.size}, {aside: 2, hidden: DESTROYER, target: FIGHTER})
    red_outer = scene.radius - 3
    lengths = [near, ship.reach, ship.reach, min(ship.reach, red_outer), ship.reach, ship.reach]
    ends = [(dq * length, dr * length) for (dq, dr), length in zip(STEPS, lengths, strict=True)]
    caption = (
        f"The {ship.name} on {scene.name((0, 0))} sees {counted(ship.reach, 'space')} each way. "
        f"It can shoot the Fighter on {scene.name(target)}, which hides the Destroyer. "
        f"The Byte on {scene.name(aside)} is not in a straight line."
    )
    return scene.diagram(caption, [*ends, hidden, aside], [((0, 0), end) for end in ends], [target])


def _covers(scene: _Scene, fleet: Sequence[Ship]) -> Diagram:
    defender, destroyer = (-2, 0), (-3, -2)
    droid = (destroyer[0] + min(fleet[DESTROYER - 1].reach, 3), -2)
    scene.place({droid: DROID, (-1, 0): NUKE, (-2, 1): 2, defender: DEFENDER, destroyer: DESTROYER})
    scene.play("select", destroyer)
    scene.play("shield", droid)
    scene.play("select", defender)
    scene.play("megashield")
    caption = (
        f"The Defender on {scene.name(defender)} has raised a megashield over itself and two "
        f"neighbours. The Destroyer on {scene.name(destroyer)} shields the Droid on "
        f"{scene.name(droid)}."
    )
    return scene.diagram(caption, [destroyer, (1, -2), (-2, 2)])


_CONVOY_FRAME = [(-3, -1), (5, 0), (-3, 1)]


def _convoy(scene: _Scene, fleet: Sequence[Ship]) -> tuple[Ship, Ship, int] | None:
    """Shift east two ships that can merge, a Nuke and a Droid if they can move."""
    pairs = [
        (front, back)
        for front, back in permutations(fleet, 2)
        if front.size + back.size <= FULL and front.speed and back.speed
    ]
    if not pairs:
        return None
    front, back = min(pairs, key=lambda pair: abs(pair[0].size - NUKE) + abs(pair[1].size - DROID))
    shifts = min(front.speed, back.speed, 3)
    scene.place({(-3, -1): back.size, (-3, 0): front.size})
    scene.play("select", (-3, 0))
    scene.play("join", (-3, -1))
    for _ in range(shifts):
        scene.play("shift", "e")
    scene.play("halt")
    return front, back, shifts


def _cluster(scene: _Scene, fleet: Sequence[Ship]) -> Diagram | None:
    if not (convoy := _convoy(scene, fleet)):
        return None
    front, back, shifts = convoy
    caption = f"A {front.name} and a {back.name} shift {counted(shifts, 'step')} together..."
    return scene.diagram(caption, _CONVOY_FRAME, [((-3, r), (shifts - 3, r)) for r in (0, -1)])


def _merged(scene: _Scene, fleet: Sequence[Ship]) -> Diagram | None:
    if not (convoy := _convoy(scene, fleet)):
        return None
    front, back, shifts = convoy
    merged, here, outer = fleet[front.size + back.size - 1], (shifts - 3, 0), (4, 0)
    scene.play("select", (here[0], -1))
    scene.play("eject", here, back.size)
    shoots = merged.shots > 0 and merged.reach >= outer[0] - here[0]
    caption = (
        f"...then the {back.name} ejects everything into the {front.name}. That is now a "
        f"{merged.name}, {'ready to shoot' if shoots else 'with its action still to take'}."
    )
    return scene.diagram(caption, _CONVOY_FRAME, [(here, outer)] if shoots else [])


def _breach(scene: _Scene, fleet: Sequence[Ship]) -> Diagram | None:
    shooters = [ship for ship in fleet if ship.hits_a_core]
    if not shooters:
        return None
    ship = max(shooters, key=lambda ship: ship.reach)
    core, outer, nuke = (5, 0), (4, 0), (3, 1)
    distance = min(ship.reach, 7)
    shooter = (core[0] - distance, 0)
    scene.place({nuke: NUKE, shooter: ship.size})
    scene.play("select", nuke)
    scene.play("detonate", outer)
    caption = (
        f"A Nuke has blown up the outer on {scene.name(outer)}. The {ship.name} on "
        f"{scene.name(shooter)} now sees the core, {distance} spaces off."
    )
    return scene.diagram(caption, [(shooter[0] - 1, 0), (6, 0), (5, -1), (5, 1)], [(shooter, core)])
