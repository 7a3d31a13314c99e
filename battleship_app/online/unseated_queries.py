"""Online matches whose players have yet to be there at once."""

from collections.abc import Set
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from battleship_app.core.database.batches import ROWS_AT_ONCE
from battleship_app.games.records import EndReason
from battleship_app.play.match.match_queries import MATCH, SEAT, change_where, seat_name

_IS_UNSEATED = MATCH.c.waits_until.is_not(None) & MATCH.c.end_reason.is_(None)
_THEIRS = SEAT.alias()
# Built once: it runs for every page.
_OF_PEOPLE = (
    select(
        MATCH.c.id,
        _THEIRS.c.person_id,
        seat_name(_THEIRS),
        (SEAT.c.number == 1) & (MATCH.c.id == MATCH.c.series_id),
        MATCH.c.waits_until,
    )
    .join(SEAT, SEAT.c.match_id == MATCH.c.id)
    .join(_THEIRS, (_THEIRS.c.match_id == MATCH.c.id) & (_THEIRS.c.number != SEAT.c.number))
    .where(_IS_UNSEATED, MATCH.c.waits_until > bindparam("now"))
    .where(SEAT.c.person_id.in_(bindparam("people", expanding=True)))
    .order_by(MATCH.c.waits_until.desc())
)


class UnseatedGame(NamedTuple):
    match_id: str
    opponent_id: str
    opponent: str
    they_came: bool
    """Whether it was the opponent who accepted, or who joined the queue second."""
    waits_until: datetime


def of(connection: Connection, people: Set[str], now: datetime) -> list[UnseatedGame]:
    """The newest first."""
    found = connection.execute(_OF_PEOPLE, {"people": list(people), "now": now})
    return [UnseatedGame(*row) for row in found]


def abort(connection: Connection, *people: str) -> list[str]:
    """Aborts those that all these people are in. Returns their ids."""
    seated = (select(SEAT.c.match_id).where(SEAT.c.person_id == each) for each in people)
    theirs = map(MATCH.c.id.in_, seated)
    return change_where(connection, _IS_UNSEATED, *theirs, end_reason=EndReason.ABORTED)


def sweep(connection: Connection, now: datetime) -> bool:
    due = select(MATCH.c.id).where(_IS_UNSEATED, MATCH.c.waits_until <= now).limit(ROWS_AT_ONCE)
    batch = MATCH.c.id.in_(due.correlate(None))
    lapsed = change_where(connection, _IS_UNSEATED, batch, end_reason=EndReason.LAPSED)
    return len(lapsed) == ROWS_AT_ONCE
