"""Queries of contests, their fleets and their entrants, and of the daily fleet's results."""

import json
from collections.abc import Set
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, literal, select, union, update

from battleship_app.contests import hunt_queries
from battleship_app.contests.hunt_queries import HUNT, Hunt
from battleship_app.contests.tables import ContestFleetRow, ContestRow, EntrantRow, SpreadRow
from battleship_app.core.database.batches import MATCHES_AT_ONCE
from battleship_app.core.database.tables import ensure_person, table
from battleship_app.games.protocol import Json
from battleship_app.play.match.match_queries import MATCH, change_where

CONTEST, FLEET, ENTRANT = table(ContestRow), table(ContestFleetRow), table(EntrantRow)
SPREAD = table(SpreadRow)
MOST_PAST = 100

IS_PLAYING = ~ENTRANT.c.removed & ~ENTRANT.c.awaits_approval
ENTRANTS_HUNT = (
    (HUNT.c.contest_id == ENTRANT.c.contest_id)
    & (HUNT.c.person_id == ENTRANT.c.person_id)
    & (HUNT.c.slot == ENTRANT.c.slot)
)


class ListedEntrant(NamedTuple):
    """What a table needs of an EntrantRow, which takes far longer to construct."""

    id: str
    person_id: str
    nickname: str
    joined_at: datetime
    removed: bool
    slot: int
    awaits_approval: bool


def add(connection: Connection, contest: ContestRow, setups: list[Json]) -> None:
    if contest.maker_id:
        ensure_person(connection, contest.maker_id, contest.created_at)
    connection.execute(insert(CONTEST), contest.model_dump())
    fleets = [
        {"contest_id": contest.id, "number": number, "setup": json.dumps(setup)}
        for number, setup in enumerate(setups, start=1)
    ]
    connection.execute(insert(FLEET), fleets)


def find(connection: Connection, contest_id: str) -> ContestRow | None:
    row = connection.execute(select(CONTEST).where(CONTEST.c.id == contest_id)).first()
    return ContestRow(**row._mapping) if row else None


def change(connection: Connection, contest_id: str, **columns: object) -> None:
    connection.execute(update(CONTEST).where(CONTEST.c.id == contest_id), columns)


def rename(connection: Connection, contest: ContestRow, name: str) -> None:
    """Also renames its hunts' matches, whose names begin with the contest's."""
    change(connection, contest.id, name=name)
    its_own = select(HUNT.c.match_id).where(HUNT.c.contest_id == contest.id)
    renamed = literal(name).concat(func.substr(MATCH.c.name, len(contest.name) + 1))
    change_where(connection, MATCH.c.id.in_(its_own), name=renamed)


def fleet(connection: Connection, contest_id: str, number: int) -> ContestFleetRow:
    found = select(FLEET).filter_by(contest_id=contest_id, number=number)
    return ContestFleetRow(**connection.execute(found).one()._mapping)


def set_par(connection: Connection, contest_id: str, number: int, par: float) -> None:
    connection.execute(update(FLEET).filter_by(contest_id=contest_id, number=number), {"par": par})


def entrants(connection: Connection, contest_id: str) -> list[EntrantRow]:
    """In the order of joining, including those who were removed."""
    found = select(ENTRANT).filter_by(contest_id=contest_id)
    rows = connection.execute(found.order_by(ENTRANT.c.joined_at, ENTRANT.c.id))
    return [EntrantRow(**row._mapping) for row in rows]


def listed_entrants(connection: Connection, contest_id: str) -> list[ListedEntrant]:
    """The same people as `entrants`."""
    found = select(*ENTRANT.c[ListedEntrant._fields]).filter_by(contest_id=contest_id)
    rows = connection.execute(found.order_by(ENTRANT.c.joined_at, ENTRANT.c.id))
    return [ListedEntrant(*row) for row in rows]


def entries_of(connection: Connection, contest_id: str, people: Set[str]) -> list[EntrantRow]:
    """Like `entrants`, for these people. One person has several if a device is shared."""
    found = select(ENTRANT).filter_by(contest_id=contest_id).where(ENTRANT.c.person_id.in_(people))
    rows = connection.execute(found.order_by(ENTRANT.c.slot))
    return [EntrantRow(**row._mapping) for row in rows]


def latest_round(connection: Connection, contest: ContestRow) -> ContestRow:
    """The contest itself, unless it has been run again."""
    while contest.rerun_id and (rerun := find(connection, contest.rerun_id)):
        contest = rerun
    return contest


def have_all_finished(connection: Connection, contest: ContestRow) -> bool:
    """False for a contest with no players."""
    last_fleet = (
        select(HUNT)
        .join(MATCH)
        .where(ENTRANTS_HUNT, HUNT.c.number == contest.fleets, MATCH.c.winner.is_not(None))
    )
    players = select(last_fleet.exists()).where(ENTRANT.c.contest_id == contest.id, IS_PLAYING)
    finished = list(connection.scalars(players))
    return bool(finished) and all(finished)


def past(
    connection: Connection, guest_id: str, player_id: str, before: datetime
) -> list[ContestRow]:
    """Those that had closed by then, and that they made or played in. The latest is first."""
    people = {guest_id, player_id}
    own = union(
        select(ENTRANT.c.contest_id).where(ENTRANT.c.person_id == player_id, IS_PLAYING),
        select(CONTEST.c.id).where(CONTEST.c.maker_id.in_(people)),
        select(CONTEST.c.id).where(CONTEST.c.co_maker_id.in_(people)),
    )
    found = select(CONTEST).where(CONTEST.c.id.in_(own), CONTEST.c.closes_at <= before)
    rows = connection.execute(found.order_by(CONTEST.c.closes_at.desc()).limit(MOST_PAST))
    return [ContestRow(**row._mapping) for row in rows]


def add_entrant(connection: Connection, joining: EntrantRow) -> None:
    ensure_person(connection, joining.person_id, joining.joined_at)
    connection.execute(insert(ENTRANT), joining.model_dump())


def change_entrant(connection: Connection, entrant_id: str, **columns: object) -> None:
    connection.execute(update(ENTRANT).where(ENTRANT.c.id == entrant_id), columns)


def newest(connection: Connection, most: int) -> list[ContestRow]:
    """Daily fleets are left out."""
    found = select(CONTEST).where(~CONTEST.c.is_daily).order_by(CONTEST.c.created_at.desc())
    return [ContestRow(**row._mapping) for row in connection.execute(found.limit(most))]


def entrants_with(connection: Connection, **wanted: str) -> list[EntrantRow]:
    found = select(ENTRANT).filter_by(removed=False, **wanted)
    return [EntrantRow(**row._mapping) for row in connection.execute(found)]


def forget(connection: Connection, person_id: str) -> list[str]:
    """Deletes the person's entries and hunts, and returns the contests that have changed.

    A contest that they made goes on for the others, with no maker. A day's spread names
    nobody, and keeps its counts.
    """
    hunt_queries.delete_where(connection, HUNT.c.person_id == person_id)
    left = delete(ENTRANT).where(ENTRANT.c.person_id == person_id).returning(ENTRANT.c.contest_id)
    made = update(CONTEST).where(CONTEST.c.maker_id == person_id).values(maker_id=None)
    connection.execute(update(CONTEST).filter_by(co_maker_id=person_id).values(co_maker_id=None))
    return [*connection.scalars(left), *connection.scalars(made.returning(CONTEST.c.id))]


def sweep(connection: Connection, unstarted_since: datetime, closed_before: datetime) -> bool:
    """Deletes a few hunts of one old contest, and after the last of them the contest itself.

    Daily fleets are kept, for streaks and records.
    """
    unstarted = CONTEST.c.closes_at.is_(None) & (CONTEST.c.created_at < unstarted_since)
    old = select(CONTEST.c.id).where(unstarted | (CONTEST.c.closes_at < closed_before))
    if (contest_id := connection.scalar(old.where(~CONTEST.c.is_daily).limit(1))) is None:
        return False
    its_hunts = select(HUNT.c.match_id).where(HUNT.c.contest_id == contest_id)
    if some := list(connection.scalars(its_hunts.limit(MATCHES_AT_ONCE))):
        hunt_queries.delete_where(connection, HUNT.c.match_id.in_(some))
    else:
        connection.execute(delete(CONTEST).where(CONTEST.c.id == contest_id))
    return True


# Built once: it runs for every lobby.
_DAILY_HUNTS = hunt_queries.HUNTS.where(
    HUNT.c.person_id.in_(bindparam("people", expanding=True)),
    select(CONTEST.c.is_daily).where(CONTEST.c.id == HUNT.c.contest_id).scalar_subquery(),
)


def daily_hunts(connection: Connection, people: Set[str]) -> dict[str, dict[str, Hunt]]:
    """For each of these people, their tries at the daily fleet, by date."""
    found: dict[str, dict[str, Hunt]] = {person_id: {} for person_id in people}
    for row in connection.execute(_DAILY_HUNTS, {"people": list(people)}):
        hunt = Hunt(*row)
        found[hunt.person_id][hunt.contest_id] = hunt
    return found


def spread(connection: Connection, day: str) -> dict[int, int]:
    """For each number of shots, how many players needed that many on that day."""
    found = select(SPREAD.c.shots, SPREAD.c.players).filter_by(contest_id=day)
    return dict(connection.execute(found.where(SPREAD.c.players > 0)).all())


def count_in_spread(connection: Connection, hunt: Hunt) -> None:
    result = {"contest_id": hunt.contest_id, "shots": hunt.shots}
    counting = update(SPREAD).filter_by(**result).values(players=SPREAD.c.players + 1)
    if not connection.execute(counting).rowcount:
        connection.execute(insert(SPREAD), result | {"players": 1})
