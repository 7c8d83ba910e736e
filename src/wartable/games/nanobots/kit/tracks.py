"""The tracks that keep count: of turns, and of the lead in points under the `centre` rule."""

from wartable.engine import Options
from wartable.engine.display.pictures import tag, text
from wartable.engine.words import counted
from wartable.printing.contract import Pieces
from wartable.printing.drawings import CUT, DISPLAY, INK, Writing, box, caption, counter, drawing
from wartable.printing.paper.tracks import counting_track

from ..art import layout

_WIDTH, _HEIGHT = 186, 70
_ARMS = (("Red", "Blue", "#fadcdc", "#c21f33", -1), ("Blue", "Red", "#d3e4fc", "#1a56c4", 1))


def turn_track(options: Options) -> list[Pieces]:
    limit, grace = options.number("turn_limit"), options.number("grace")
    note = f"Count both players’ turns. The game is drawn at the end of turn {limit}."
    if grace:
        note += f" No core can be shot before turn {grace + 1}."
    return counting_track("Turn track", limit, note)


def lead_track(options: Options) -> list[Pieces]:
    """An arm for each side, as long as the greatest lead that a turn can end with."""
    limit = options.number("centre")
    if not limit:
        return []
    head_start = options.number("head_start")
    longest = max(limit - 1 + len(layout(options).marked), head_start)
    step, middle = min(17.6, (_WIDTH - 28) / longest), 43
    how = (
        "As your turn ends, move the marker one step your way for each of your ships on a gold "
        f"ring. If you are then {counted(limit, 'point')} or more behind, you lose."
    )
    if head_start:
        how += f" The second player starts {head_start} ahead."
    parts: list[str | Writing] = [
        box(0, 0, _WIDTH, _HEIGHT, fill="#fff", **CUT),
        caption("Lead track", 6, 10, 6, font_family=DISPLAY, font_weight="bold"),
        Writing(how, 58, 3, _WIDTH - 64, 14),
        tag("circle", cx=14, cy=middle, r=9, fill="#eef2f8", **CUT),
        text("level", 14, middle, 4.6, fill=INK, font_weight="bold"),
    ]
    for leader, trailer, pale, strong, way in _ARMS:
        words = f"{leader} leads. {trailer} must not end a turn with the marker on a square."
        parts.append(caption(words, 25, middle + way * 22, 3.4, fill=strong))
        for lead in range(1, longest + 1):
            x, y, half = 24 + (lead - 0.5) * step, middle + way * 9.5, 0.46 * step
            corner = 1 if lead >= limit else half
            parts.append(box(x - half, y - half, 2 * half, 2 * half, rx=corner, fill=pale, **CUT))
            parts.append(text(lead, x, y, 0.4 * step, fill=strong, font_weight="bold"))
    marker = counter(0.75 * step, "#ffe79a", text("lead", 0, 0, 0.22 * step, fill=INK))
    return [
        Pieces("Lead track", [drawing(_WIDTH, _HEIGHT, *parts)]),
        Pieces("Lead marker", [marker]),
    ]
