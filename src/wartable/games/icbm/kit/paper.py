"""ICBM Attack on paper: the screen's night sky, and square counters."""

from wartable.engine.display.pictures import text, use
from wartable.printing.contract import Papers, Pieces
from wartable.printing.drawings import DISPLAY, Drawing, counter, drawing, moved, polygon
from wartable.printing.order import Order
from wartable.printing.solids.dice import paper_die

from ..art import PITCH, backdrop, layout
from .stock import PITCH_MM, warheads_needed

_COUNTER_MM = 22


def on_paper(order: Order) -> Papers:
    options = order.variant.options
    kinds = (
        ("Cities", "city", "#343573", options.number("cities")),
        ("Targeting markers", "marker", "#0d4a4f", options.number("markers")),
        ("Warheads", "warhead", "#ffe3c2", warheads_needed(options)),
    )
    pieces = [
        Pieces(title, [counter(_COUNTER_MM, fill, use(f"icbm-{symbol}", 0, 0, 20))] * count)
        for title, symbol, fill, count in kinds
    ]
    return Papers(PITCH_MM, [_board(order)], [*pieces, paper_die(6)])


def _board(order: Order) -> Drawing:
    plan, scale = layout(order.variant.options), PITCH_MM / PITCH
    style = {"fill": "#ffe79a", "font_family": DISPLAY, "font_weight": "bold", "letter_spacing": 5}
    title = text(order.variant.entry.title.upper(), plan.width / 2, 29, 32, **style)
    # Dark ink spreads on paper, and would swallow the screen's faint grid.
    lines = {"fill": "none", "stroke": "#8394d6", "stroke_width": 1.4}
    grid = (polygon(space.outline, **lines) for space in plan.spaces)
    sky = moved(0, 0, *backdrop(plan), *grid, title, scale=scale)
    return drawing(plan.width * scale, plan.height * scale, sky, title="Board")
