"""Things to print: a game's kit, and a winner's trophy."""

from fastapi import APIRouter, Request, Response

from wartable.engine import Entry, Variant
from wartable.printing.order import Order, find_paper
from wartable.table.api.access import NEEDS_TOKEN, seated, table_of
from wartable.table.api.routes.files import Pdf, Zip
from wartable.table.api.routes.games import entry_named
from wartable.table.api.routes.requests import Kit, Sheet
from wartable.table.refusal import RefusalError
from wartable.table.workers import render_jobs

router = APIRouter(prefix="/api", tags=["Printing"])

_USUAL_KIT, _USUAL_SHEET = Kit(), Sheet()


@router.post("/games/{game}/kit", response_class=Zip)
async def make_kit(request: Request, game: str, body: Kit = _USUAL_KIT) -> Response:
    """The print kit of a variant, as a zip. It takes some seconds."""
    entry = entry_named(game)
    _check_offered(entry, "kit")
    variant = Variant.of(entry, body.preset, body.options)
    bed = body.bed_mm[0], body.bed_mm[-1]
    sizes = body.ball_mm, body.clearance_mm, bed
    order = Order(variant, find_paper(body.paper), body.ink_saving, *sizes, images=body.images)
    pool = table_of(request).workers.printing
    kit = await pool.run(render_jobs.kit, order)
    return Zip(kit, name=f"{entry.name}-kit.zip")


@router.post("/matches/{match_id}/trophy", response_class=Pdf, openapi_extra=NEEDS_TOKEN)
async def make_trophy(request: Request, match_id: str, body: Sheet = _USUAL_SHEET) -> Response:
    """For a winner, a paper trophy with their name on it, as a PDF."""
    match, seat = await seated(request, match_id)
    _check_offered(match.variant.entry, "trophy")
    if match.outcome is None or seat not in match.outcome.winners:
        raise RefusalError("not_now", "The trophy is for a winner.")
    pool, name = table_of(request).workers.printing, match.seat(seat).name
    trophy = await pool.run(render_jobs.trophy, match.variant, name, body.paper, body.ink_saving)
    return Pdf(trophy, name=f"{match.settings.game}-trophy.pdf")


def _check_offered(entry: Entry, thing: str) -> None:
    if not entry.offers(thing):
        raise RefusalError("not_found", f"{entry.title} has no {thing}.")
