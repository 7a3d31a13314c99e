"""Unfinished online matches with no clock."""

from collections.abc import Set
from datetime import datetime

from sqlalchemy import Connection, bindparam, select

from battleship_app.core.database.batches import MATCHES_AT_ONCE
from battleship_app.play.match.match_queries import MATCH, SEAT
from battleship_app.play.match.tables import OPEN_AT_OWN_PACE

_IS_OPEN = MATCH.c.due_seat > 0
"""For a query that starts from a person. One that goes through all games uses OPEN_AT_OWN_PACE."""

# Built once: it runs for every page.
_DUE = (
    select(MATCH.c.id)
    .join(SEAT)
    .where(SEAT.c.person_id.in_(bindparam("people", expanding=True)), _IS_OPEN)
    .where((MATCH.c.due_seat == SEAT.c.number) | (SEAT.c.setup == "null"))  # both may be placing
    .order_by(MATCH.c.played_at)
)


def due(connection: Connection, people: Set[str]) -> list[str]:
    """Those that wait for one of these people, the longest wait first."""
    return list(connection.scalars(_DUE, {"people": list(people)}))


def of(connection: Connection, *people: str) -> list[str]:
    """Those that all these people are in."""
    seated = (select(SEAT.c.match_id).where(SEAT.c.person_id == each) for each in people)
    return list(
        connection.scalars(select(MATCH.c.id).where(_IS_OPEN, *map(MATCH.c.id.in_, seated)))
    )


def silent_since(connection: Connection, moment: datetime) -> list[str]:
    """One batch of those in which nothing has happened since then."""
    found = select(MATCH.c.id).where(OPEN_AT_OWN_PACE, MATCH.c.played_at <= moment)
    return list(connection.scalars(found.limit(MATCHES_AT_ONCE)))
