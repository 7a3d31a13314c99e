"""A person's daily hunts, and each day's spread of results."""

from datetime import datetime

from sqlalchemy import Connection, insert, select, update

from battleship_app.storage import hunts, results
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


def count_in_spread(connection: Connection, hunt: Hunt, by: int = 1) -> None:
    result = {"contest_id": hunt.contest_id, "shots": hunt.shots}
    counting = update(SPREAD).filter_by(**result).values(players=SPREAD.c.players + by)
    if not connection.execute(counting).rowcount:
        connection.execute(insert(SPREAD), result | {"players": by})


def move_to_account(connection: Connection, guest_id: str, account_id: str) -> list[str]:
    """Where both tried a date, the later try is deleted. Returns the matches that have changed."""
    theirs, changed = of(connection, account_id), []
    for day, hunt in of(connection, guest_id).items():
        first, *later = sorted(filter(None, (theirs.get(day), hunt)), key=_begun)
        for dropped in later:
            if dropped.in_spread:
                count_in_spread(connection, dropped, -1)
            hunts.delete_where(connection, HUNT.c.match_id == dropped.match_id)
            results.forget(connection, match_id=dropped.match_id)
        if first is hunt:
            hunts.change_owner(connection, hunt, account_id)
        changed += [hunt.match_id, *(each.match_id for each in later)]
    return changed


def _begun(hunt: Hunt) -> tuple[bool, datetime]:
    """A page that was only opened is no try."""
    return not hunt.shots, hunt.started_at
