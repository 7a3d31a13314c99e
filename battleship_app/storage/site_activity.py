"""How many play on the site, and how much."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from battleship_app.storage.accounts import ACCOUNT
from battleship_app.storage.matches import MATCH, SEAT


class Activity(NamedTuple):
    players: int
    """Accounts and browsers. Two at one screen are one."""
    games: int
    new_accounts: int


def since(connection: Connection, start: datetime) -> Activity:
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
