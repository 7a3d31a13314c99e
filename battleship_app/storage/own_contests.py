"""What the lobby shows of people's contests. Each query serves many people at once."""

from collections.abc import Set
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, func, or_, select, union

from battleship_app.storage.contests import CONTEST, ENTRANT
from battleship_app.storage.hunts import HUNT
from battleship_app.storage.matches import MATCH
from battleship_app.storage.tables.contests import ContestRow

_MAKER_COLUMNS = CONTEST.c.maker_id, CONTEST.c.co_maker_id
_IS_FINISHED = MATCH.c.winner.is_not(None)
_ENTRANTS_HUNT = (HUNT.c.contest_id == ENTRANT.c.contest_id) & (
    HUNT.c.person_id == ENTRANT.c.person_id
)


class Membership(NamedTuple):
    """One person's part in a contest that they made or play in."""

    person_id: str
    contest_id: str
    is_maker: bool
    plays: bool
    fleets_begun: int
    fleets_finished: int
    shots: int
    """In the finished fleets."""


class Finisher(NamedTuple):
    contest_id: str
    person_id: str
    nickname: str
    finishers: int
    """How many have finished the contest, this one included."""


def _memberships_query() -> Select[*tuple[Any, ...]]:
    people = bindparam("people", expanding=True)
    joined = select(ENTRANT.c.person_id, ENTRANT.c.contest_id).where(
        ENTRANT.c.person_id.in_(people), ~ENTRANT.c.removed
    )
    made = (select(maker, CONTEST.c.id).where(maker.in_(people)) for maker in _MAKER_COLUMNS)
    own = union(joined, *made).subquery()
    is_maker = or_(*(maker.is_not_distinct_from(own.c.person_id) for maker in _MAKER_COLUMNS))
    age = func.row_number().over(partition_by=own.c.person_id, order_by=CONTEST.c.created_at.desc())
    recent = (
        select(own, is_maker.label("is_maker"), age.label("age"))
        .join(CONTEST, CONTEST.c.id == own.c.contest_id)
        .where(CONTEST.c.closes_at.is_(None) | (CONTEST.c.closes_at > bindparam("closed_after")))
        .subquery()
    )
    their_entry = (
        (ENTRANT.c.contest_id == recent.c.contest_id)
        & (ENTRANT.c.person_id == recent.c.person_id)
        & ~ENTRANT.c.removed
    )
    which = recent.c.person_id, recent.c.contest_id, recent.c.is_maker
    plays = func.count(ENTRANT.c.id) > 0
    shots = func.coalesce(func.sum(MATCH.c.moves).filter(_IS_FINISHED), 0)
    return (
        select(*which, plays, func.count(MATCH.c.id), func.count(MATCH.c.winner), shots)
        .select_from(recent)
        .outerjoin(ENTRANT, their_entry)
        .outerjoin(HUNT, _ENTRANTS_HUNT)
        .outerjoin(MATCH, MATCH.c.id == HUNT.c.match_id)
        .where(recent.c.age <= bindparam("most_each"))
        .group_by(*which)
    )


# Built once: it runs for every lobby.
_MEMBERSHIPS = _memberships_query()


def memberships(
    connection: Connection, people: Set[str], closed_after: datetime, most_each: int
) -> list[Membership]:
    """For each person, those of their newest contests."""
    wanted = {"people": list(people), "closed_after": closed_after, "most_each": most_each}
    return [Membership(*row) for row in connection.execute(_MEMBERSHIPS, wanted)]


def contests_by_id(connection: Connection, contest_ids: Set[str]) -> dict[str, ContestRow]:
    rows = connection.execute(select(CONTEST).where(CONTEST.c.id.in_(contest_ids)))
    return {row.id: ContestRow(**row._mapping) for row in rows}


def latest_finishers(connection: Connection, contest_ids: Set[str], most: int) -> list[Finisher]:
    """For each contest, those who last finished its last fleet, the latest first."""
    age = func.row_number().over(partition_by=CONTEST.c.id, order_by=MATCH.c.played_at.desc())
    count = func.count().over(partition_by=CONTEST.c.id)
    everyone = (
        select(CONTEST.c.id, ENTRANT.c.person_id, ENTRANT.c.nickname, count, age.label("age"))
        .join_from(CONTEST, ENTRANT, ENTRANT.c.contest_id == CONTEST.c.id)
        .join(HUNT, _ENTRANTS_HUNT & (HUNT.c.number == CONTEST.c.fleets))
        .join(MATCH, MATCH.c.id == HUNT.c.match_id)
        .where(CONTEST.c.id.in_(contest_ids), ~ENTRANT.c.removed, _IS_FINISHED)
        .subquery()
    )
    found = select(everyone).where(everyone.c.age <= most).order_by(everyone.c.age)
    return [Finisher(*row[:-1]) for row in connection.execute(found)]
