"""For whoever runs the table: its health, and listing, ending and deleting its matches."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from wartable.engine import SPECTATOR, WartableError
from wartable.table.api.access import NEEDS_TOKEN, check_host, table_of
from wartable.table.api.guard import answer
from wartable.table.api.routes.responses import Answer, Made, MatchState, RefusedSummary, Summary
from wartable.table.expiry import delete_matches
from wartable.table.matches.actions import endings
from wartable.table.matches.states import state, summary
from wartable.table.refusal import RefusalError, describe
from wartable.table.storage.listing import count_finished, page_of_matches

router = APIRouter(tags=["The host"])


class ListedMatch(Summary):
    finished: int | None
    """When it ended, in seconds since 1970."""


class StoredMatches(Answer):
    matches: list[ListedMatch | RefusedSummary]
    next: int | None
    """What to give as `before` for the next page, if there is one."""
    total: int
    total_finished: int


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
async def check_health(request: Request) -> Response:
    """200 if the table can store a move, which it finds out by writing. Otherwise 503."""
    try:
        table_of(request).store.probe()
    except RefusalError as error:
        return answer(describe(error), 503)
    return answer({"ok": True})


@router.get("/api/matches", response_model=StoredMatches, openapi_extra=NEEDS_TOKEN)
async def list_matches(
    request: Request,
    over: bool | None = None,
    before: Annotated[int | None, Query(ge=0, lt=2**63)] = None,
    count: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Response:
    """A page of the stored matches, newest first, as a spectator sees them."""
    check_host(request)
    table, matches = table_of(request), []
    rows = page_of_matches(table.store, over, before, count + 1)
    for row in rows[:count]:
        try:
            match = await table.matches.find(row.id)
            matches.append(summary(match, SPECTATOR) | {"finished": row.finished})
        except WartableError as error:
            matches.append({"id": row.id, **describe(error)})
    following = rows[count - 1].key if len(rows) > count else None
    totals = {"total": table.store.count, "total_finished": count_finished(table.store)}
    return answer({"matches": matches, "next": following, **totals})


@router.post("/api/matches/{match_id}/stop", response_model=MatchState, openapi_extra=NEEDS_TOKEN)
async def stop_match(request: Request, match_id: str) -> Response:
    """End a match with no winner."""
    check_host(request)
    match = await table_of(request).matches.find(match_id)
    endings.stop(match)
    return answer(state(match, SPECTATOR))


@router.delete("/api/matches/{match_id}", response_model=Made, openapi_extra=NEEDS_TOKEN)
async def delete_match(request: Request, match_id: str) -> Response:
    """Delete a match for good, even one that is damaged."""
    check_host(request)
    table = table_of(request)
    if not match_id.isalnum() or not delete_matches(table.store, table.matches, [match_id]):
        raise RefusalError("not_found", "There is no such match at this table.")
    return answer({"id": match_id})
