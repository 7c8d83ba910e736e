"""Parts laid out for the printer's bed, one colour to a plate."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from wartable.engine import WartableError
from wartable.printing.contract import Colour, Part
from wartable.printing.order import BED_MARGIN, Order, Size, spell_size
from wartable.printing.packing import fits, pack

_GAP = 4


@dataclass(frozen=True)
class Spot:
    """A part on a plate: the low corner of its bounding box, and whether it lies crosswise."""

    part: Part
    x: float
    y: float
    turned: bool


@dataclass(frozen=True)
class Plate:
    name: str
    colour: Colour
    spots: Sequence[Spot]

    @property
    def contents(self) -> Counter[str]:
        return Counter(spot.part.name for spot in self.spots)

    @property
    def grams(self) -> int:
        return math.ceil(sum(spot.part.grams for spot in self.spots))


def filament_by_colour(plates: Sequence[Plate]) -> Counter[str]:
    grams: Counter[str] = Counter()
    for plate in plates:
        grams[plate.colour.name] += plate.grams
    return grams


def check_bed(parts: Sequence[Part], order: Order) -> None:
    """Raises WartableError, naming the largest part that the bed cannot take."""
    room = order.bed_room
    large = [
        part for part in parts if not (fits(part.size[:2], room) or fits(part.size[1::-1], room))
    ]
    if large:
        part = max(large, key=lambda part: max(part.size[:2]))
        least = math.ceil(max(part.size[:2]) + 2 * BED_MARGIN)
        raise WartableError(
            f"a bed of {spell_size(*order.bed_mm)} is too small for the {part.name}, which is "
            f"{spell_size(*part.size[:2])} and needs a bed of {least} mm or more (--bed {least})"
        )


def lay_plates(parts: Sequence[Part], order: Order) -> list[Plate]:
    """The test of the fit comes first, on a plate of its own."""
    batches: dict[tuple[str, Colour], list[Part]] = {}
    for part in sorted(parts, key=lambda part: not part.trial):
        for colour, count in part.counts.items():
            batches.setdefault(("fit test" if part.trial else colour.name, colour), []).extend(
                [part] * count
            )
    plates = []
    for (name, colour), batch in batches.items():
        layouts = min((_arrange(batch, order.bed_room, turn) for turn in (False, True)), key=len)
        for number, spots in enumerate(layouts, 1):
            plates.append(Plate(f"{name} {number}" if len(layouts) > 1 else name, colour, spots))
    return plates


def _arrange(batch: Sequence[Part], room: Size, crosswise: bool) -> list[list[Spot]]:
    """Deepest first, each turned the way that is asked for if it fits so, and centred."""
    ways = []
    for part in batch:
        footprints = {False: part.size[:2], True: part.size[1::-1]}
        turned = crosswise if fits(footprints[crosswise], room) else not crosswise
        ways.append((part, turned, footprints[turned]))
    ways.sort(key=lambda way: -way[2][1])
    sizes = [size for _, _, size in ways]
    layouts = []
    for places in pack(sizes, room, _GAP):
        left = BED_MARGIN + (room[0] - max(x + sizes[n][0] for n, x, _ in places)) / 2
        front = BED_MARGIN + (room[1] - max(y + sizes[n][1] for n, _, y in places)) / 2
        layouts.append([Spot(ways[n][0], left + x, front + y, ways[n][1]) for n, x, y in places])
    return layouts
