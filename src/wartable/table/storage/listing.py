"""The stored matches as their host sees them: a page at a time, or by their age."""

from typing import NamedTuple

from wartable.table.storage.database import Store


class Listed(NamedTuple):
    key: int
    id: str
    finished: int | None


def page_of_matches(
    store: Store, over: bool | None, before: int | None, count: int
) -> list[Listed]:
    """The newest matches with keys below `before`, without those for practice."""
    rows = store.query(
        "SELECT key, id, finished FROM matches "
        "WHERE key < ? AND over = coalesce(?, over) AND NOT practice ORDER BY key DESC LIMIT ?",
        (2**63 - 1 if before is None else before, over, count),
    )
    return [Listed(*row) for row in rows]


def count_finished(store: Store) -> int:
    """From the indexes alone, since the rows of a full table would take too long to read."""
    [(count,)] = store.query(
        "SELECT (SELECT count(*) FROM matches WHERE finished IS NOT NULL) "
        "- (SELECT count(*) FROM matches INDEXED BY practice_matches WHERE practice AND over)"
    )
    return int(count)


def finished_before(store: Store, moment: float, count: int) -> list[str]:
    query = "SELECT id FROM matches WHERE finished < ? ORDER BY finished LIMIT ?"
    return [match for (match,) in store.query(query, (moment, count))]
