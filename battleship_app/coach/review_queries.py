"""The stored analyses of finished matches, and who may see a review."""

import json
from collections.abc import Set

from sqlalchemy import Connection, delete, func, insert, select

from battleship_app.coach.tables import ReviewRow
from battleship_app.core.database.tables import table
from battleship_app.games.protocol import Json
from battleship_app.play.match.match_queries import MATCH, SEAT

REVIEW = table(ReviewRow)
MOST_CACHED = 500


def of(connection: Connection, match_id: str, but_for: Set[str]) -> dict[str, list[Json]]:
    found = select(REVIEW).where(REVIEW.c.match_id == match_id, REVIEW.c.stage.not_in(but_for))
    return {row.stage: json.loads(row.results) for row in connection.execute(found)}


def keep(connection: Connection, match_id: str, stage: str, results: list[Json]) -> None:
    """Stores a stage's results for as long as its match."""
    _add(connection, match_id, stage, results, None)


def cache(connection: Connection, match_id: str, stage: str, results: list[Json]) -> None:
    """Stores a stage's results until MOST_CACHED newer ones have been cached."""
    number = (connection.scalar(select(func.max(REVIEW.c.cache_number))) or 0) + 1
    _add(connection, match_id, stage, results, number)
    connection.execute(delete(REVIEW).where(REVIEW.c.cache_number <= number - MOST_CACHED))


def open_to_all(connection: Connection, match_id: str) -> bool:
    """Whether anyone may see its review: it is over, and was shared or played online."""
    seats = select(SEAT.c.person_id, MATCH.c.shared).join(MATCH)
    found = connection.execute(seats.where(MATCH.c.id == match_id, MATCH.c.end_reason.is_not(None)))
    shared = {person_id: shared for person_id, shared in found if person_id}
    return len(shared) == 2 or any(shared.values())


def _add(
    connection: Connection, match_id: str, stage: str, results: list[Json], number: int | None
) -> None:
    """Does nothing if the stage is stored already, or the match has been deleted."""
    stored = select(REVIEW).filter_by(match_id=match_id, stage=stage).exists()
    if connection.scalar(select(MATCH.c.id).where(MATCH.c.id == match_id, ~stored)):
        row = {"match_id": match_id, "stage": stage, "results": json.dumps(results)}
        connection.execute(insert(REVIEW), row | {"cache_number": number})
