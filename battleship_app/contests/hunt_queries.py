"""Queries of hunts. Each is read together with the progress of its match."""

from collections.abc import Set
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from battleship_app.contests.tables import UNGRADED, EntrantRow, HuntRow
from battleship_app.core.database.tables import table
from battleship_app.games.protocol import Seat
from battleship_app.play.match.match_queries import MATCH, SEAT, change_where

HUNT = table(HuntRow)


class Hunt(NamedTuple):
    match_id: str
    contest_id: str
    person_id: str
    number: int
    started_at: datetime
    streak_until: datetime | None
    skill: float | None
    luck: float | None
    in_spread: bool
    grading_failed: bool
    slot: int
    sunk_name: str | None
    sunk_at_ms: int | None
    shots: int
    hits: int | None
    finished: bool
    played_at: datetime

    @property
    def misses(self) -> int:
        return self.shots - (self.hits or 0)

    @property
    def counts_for_streak(self) -> bool:
        return (
            self.finished and self.streak_until is not None and self.played_at <= self.streak_until
        )


class HuntScore(NamedTuple):
    """What a contest's table needs of a hunt. It has no dates: parsing them for 1,000 is slow."""

    match_id: str
    person_id: str
    number: int
    shots: int
    hits: int | None
    finished: bool
    skill: float | None
    will_be_graded: bool
    slot: int
    sunk_name: str | None
    sunk_at_ms: int | None


HUNTS = (
    select(
        *(HUNT.c[name] for name in HuntRow.model_fields),
        *(MATCH.c.moves, SEAT.c.hits, MATCH.c.winner.is_not(None), MATCH.c.played_at),
    )
    .join_from(HUNT, MATCH)
    .join(SEAT, (SEAT.c.match_id == MATCH.c.id) & (SEAT.c.number == Seat.ONE.value))
)


def add(connection: Connection, hunt: HuntRow) -> None:
    connection.execute(insert(HUNT), hunt.model_dump())


def where(connection: Connection, *conditions: ColumnElement[bool]) -> list[Hunt]:
    return [Hunt(*row) for row in connection.execute(HUNTS.where(*conditions))]


def find(connection: Connection, match_id: str) -> Hunt | None:
    return next(iter(where(connection, HUNT.c.match_id == match_id)), None)


def of_contest(connection: Connection, contest_id: str, people: Set[str]) -> list[Hunt]:
    """In the order of the fleets."""
    found = where(connection, HUNT.c.contest_id == contest_id, HUNT.c.person_id.in_(people))
    return sorted(found, key=lambda hunt: hunt.number)


def of_entrant(connection: Connection, entrant: EntrantRow) -> list[Hunt]:
    """In the order of the fleets."""
    found = of_contest(connection, entrant.contest_id, {entrant.person_id})
    return [hunt for hunt in found if hunt.slot == entrant.slot]


def scores(connection: Connection, contest_id: str, graded_since: datetime) -> list[HuntScore]:
    """In the order of the fleets. A hunt that was begun before `graded_since` gets no grade."""
    found = HUNTS.with_only_columns(
        *(HUNT.c.match_id, HUNT.c.person_id, HUNT.c.number, MATCH.c.moves, SEAT.c.hits),
        *(MATCH.c.winner.is_not(None), HUNT.c.skill),
        HUNT.c.skill.is_(None) & ~HUNT.c.grading_failed & (HUNT.c.started_at > graded_since),
        *(HUNT.c.slot, HUNT.c.sunk_name, HUNT.c.sunk_at_ms),
    )
    found = found.where(HUNT.c.contest_id == contest_id).order_by(
        HUNT.c.person_id, HUNT.c.slot, HUNT.c.number
    )
    return list(map(HuntScore._make, connection.execute(found).all()))


def ungraded(connection: Connection, since: datetime, most: int) -> list[Hunt]:
    due = HUNTS.where(UNGRADED, HUNT.c.started_at > since, MATCH.c.winner.is_not(None))
    return [Hunt(*row) for row in connection.execute(due.limit(most))]


def change(connection: Connection, match_id: str, **columns: object) -> None:
    connection.execute(update(HUNT).where(HUNT.c.match_id == match_id), columns)


def close(
    connection: Connection, contest_id: str, now: datetime, entrant: EntrantRow | None = None
) -> list[str]:
    """Lets the unfinished hunts of a contest, or of one entrant, take no more shots."""
    whose = {"person_id": entrant.person_id, "slot": entrant.slot} if entrant else {}
    own = select(HUNT.c.match_id).filter_by(contest_id=contest_id, **whose)
    return change_where(
        connection, MATCH.c.id.in_(own), MATCH.c.end_reason.is_(None), closes_at=now
    )


def change_owner(connection: Connection, hunt: Hunt, person_id: str) -> None:
    change(connection, hunt.match_id, person_id=person_id)
    seat = update(SEAT).filter_by(match_id=hunt.match_id, person_id=hunt.person_id)
    change_where(connection, MATCH.c.id == hunt.match_id)
    connection.execute(seat.values(person_id=person_id))


def delete_where(connection: Connection, condition: ColumnElement[bool]) -> None:
    """Deletes these hunts and their matches."""
    doomed = select(HUNT.c.match_id).where(condition)
    connection.execute(delete(MATCH).where(MATCH.c.id.in_(doomed)))
