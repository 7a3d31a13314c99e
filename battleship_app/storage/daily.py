"""A person's daily hunts, and each day's spread of results."""

from sqlalchemy import Connection, insert, select, update

from battleship_app.storage import hunts
from battleship_app.storage.contests import CONTEST
from battleship_app.storage.hunts import HUNT, Hunt
from battleship_app.storage.tables import table
from battleship_app.storage.tables.contests import SpreadRow

SPREAD = table(SpreadRow)


def of(connection: Connection, person_id: str) -> dict[str, Hunt]:
    """By date."""
    is_daily = select(CONTEST.c.is_daily).where(CONTEST.c.id == HUNT.c.contest_id)
    found = hunts.where(connection, HUNT.c.person_id == person_id, is_daily.scalar_subquery())
    return {hunt.contest_id: hunt for hunt in found}


def spread(connection: Connection, day: str) -> dict[int, int]:
    """The number of players, by their shots."""
    found = select(SPREAD.c.shots, SPREAD.c.players).filter_by(contest_id=day)
    return dict(connection.execute(found.where(SPREAD.c.players > 0)).all())


def count_in_spread(connection: Connection, hunt: Hunt) -> None:
    result = {"contest_id": hunt.contest_id, "shots": hunt.shots}
    counting = update(SPREAD).filter_by(**result).values(players=SPREAD.c.players + 1)
    if not connection.execute(counting).rowcount:
        connection.execute(insert(SPREAD), result | {"players": 1})
