# wartable: compiled
"""What a bot cares about when it gives orders. The unit is about one captured ship."""

from typing import Any, Final, final

from librt.vecs import vec

from wartable.engine.stream import Stream

from ..rules.pieces import SHIP_NAMES

_LATITUDES: Final = {
    **dict.fromkeys(("advance", "centre", "company", "damage"), 0.025),
    **dict.fromkeys(("intruder", "beyond", "rear_guard"), 0.06),
    **dict.fromkeys(("last_reserve", "alarm", "anchor"), 0.6),
    "hold": 0.35,
}


@final
class Style:
    """A style of `learnt.json`, or a variation on one."""

    def __init__(self, weights: dict[str, float]) -> None:
        self.weights = weights
        self.sizes: vec[float] = vec[float](
            [weights["recycled"]] + [weights[name.lower()] for name in SHIP_NAMES[1:]]
        )
        """Having a ship of each size on the board; first, having it Out-of-Play instead."""
        self.reserve = weights["reserve"]  # keeping a ship In-Play
        self.last_reserve = weights["last_reserve"]  # and more so, the fewer there are
        self.booster = weights["booster"]  # keeping a booster

        self.capture = weights["capture"]
        self.damage = weights["damage"]  # for each nanobot removed
        self.disarm = weights["disarm"]  # leaving a ship too small to shoot
        self.intruder = weights["intruder"]  # how much more a ship counts, close to our core
        self.uncover = weights["uncover"]  # dropping a cover
        self.attack = weights["attack"]  # the cost of using a ship's go to attack
        self.helper = weights["helper"]  # the cost of each ship that only feeds another
        self.nerve = weights["nerve"]  # how much of a risk counts before the enemy is thinned out

        self.advance = weights["advance"]  # for each step towards the enemy core
        self.siege = weights["siege"]  # standing within striking range of that core
        self.spearhead = weights["spearhead"]  # and more, under cover
        self.centre = weights["centre"]  # for each step towards the middle
        self.hold = weights["hold"]  # standing where a ship scores a point
        self.evict = weights["evict"]  # hitting a ship that does
        self.berth = weights["berth"]  # standing on one of our docks
        self.company = weights["company"]  # standing beside a friend
        self.guard = weights["guard"]  # blocking a long line to our core
        self.rear_guard = weights["rear_guard"]  # blocking a short one
        self.alarm = weights["alarm"]  # how much more guards count when the enemy is near
        self.bulwark = weights["bulwark"]  # how much more a guard counts under cover

        self.risk = weights["risk"]  # standing under heavy fire
        self.bulk = weights["bulk"]  # how much less of that risk a ship of 6 or 7 runs
        self.long_shot = weights["long_shot"]  # fire at the end of a ship's range
        self.beyond = weights["beyond"]  # fire past it, from a cluster
        self.small_fire = weights["small_fire"]  # the fire of a ship that must be fed to shoot
        self.dock_fire = weights["dock_fire"]  # the fire of ships that have yet to dock
        self.crowd = weights["crowd"]  # how fire thins out over many targets
        self.trust = weights["trust"]  # how much of the risk a cover takes away
        self.haven = weights["haven"]  # how much a planned megashield is trusted
        self.anchor = weights["anchor"]  # the cost of keeping a ship back to raise it
        self.cover = weights["cover"]  # the cost of using a cover

    def __reduce__(self) -> tuple[Any, ...]:
        return Style, (self.weights,)

    def varied(self, stream: Stream, spread: float) -> "Style":
        """Another, with each weight off by about `spread` times its `latitude`."""
        weights = self.weights.copy()
        for name, weight in self.weights.items():
            deviate = 2.0 * (stream.fraction() + stream.fraction() + stream.fraction()) - 3.0
            weights[name] = weight + spread * deviate * latitude(name)
        return Style(weights)


def latitude(name: str) -> float:
    """How large a change in a weight is noticeable but not wild."""
    return _LATITUDES.get(name, 0.15)
