"""Queries for the host's page: how much the site is played, and the log of what admins did."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select

from battleship_app.accounts.account_queries import ACCOUNT
from battleship_app.admin.tables import AdminLogRow
from battleship_app.core.database.tables import table
from battleship_app.play.match.match_queries import MATCH, SEAT

LOG = table(AdminLogRow)


class Activity(NamedTuple):
    players: int
    """Accounts and guests. Two people at one screen count as one."""
    games: int
    new_accounts: int


def activity_since(connection: Connection, start: datetime) -> Activity:
    """Counts the games that have had a move since then."""
    player = func.coalesce(MATCH.c.account_id, SEAT.c.person_id)
    played = (
        select(func.count(player.distinct()), func.count(MATCH.c.id.distinct()))
        .join_from(MATCH, SEAT, SEAT.c.match_id == MATCH.c.id)
        .where(MATCH.c.played_at > start, MATCH.c.moves > 0)
    )
    players, games = connection.execute(played).one()
    registered = connection.scalar(select(func.count()).where(ACCOUNT.c.created_at > start))
    return Activity(players, games, registered or 0)


def games_under_way(connection: Connection, start: datetime) -> int:
    """Those that are unfinished, and were begun or had a move since then."""
    begun = MATCH.c.end_reason.is_(None), MATCH.c.waits_until.is_(None)
    return connection.scalar(select(func.count()).where(*begun, MATCH.c.played_at > start)) or 0


def add_to_log(connection: Connection, now: datetime, by: str, what: str) -> None:
    connection.execute(insert(LOG), {"done_at": now, "done_by": by, "what": what})


def latest_log(connection: Connection, most: int) -> list[AdminLogRow]:
    found = select(LOG).order_by(LOG.c.id.desc()).limit(most)
    return [AdminLogRow(**row._mapping) for row in connection.execute(found)]
