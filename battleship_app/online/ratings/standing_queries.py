"""An account's finished games, for its page and its ratings. Aborted games do not count."""

import json
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, case, func, select

from battleship_app.accounts.account_queries import ACCOUNT
from battleship_app.games.protocol import Options
from battleship_app.games.records import EndReason, Rating
from battleship_app.games.short_games import GIVEN_UP, MOST_MOVES
from battleship_app.play.match.match_mapper import ratings_in
from battleship_app.play.match.match_queries import MATCH, SEAT, seat_name

_COUNTS = MATCH.c.winner.is_not(None) | (MATCH.c.end_reason == EndReason.PLAYED_OUT)
_WON = MATCH.c.winner == SEAT.c.number


class Totals(NamedTuple):
    games: int
    wins: int
    draws: int
    hits: int
    shots: int


class PastGame(NamedTuple):
    match_id: str
    kind: str
    options: Options
    played_at: datetime
    won: bool | None
    """None for a draw."""
    ratings: tuple[Rating | None, Rating | None]
    opponent: str
    opponent_has_page: bool
    opponent_id: str
    """Empty unless they have a page."""


def totals(connection: Connection, account_id: str) -> Totals:
    def count(condition: ColumnElement[bool]) -> ColumnElement[int]:
        return func.count(case((condition, 1)))

    columns = count(_WON), count(MATCH.c.winner.is_(None)), *map(func.sum, SEAT.c["hits", "shots"])
    row = connection.execute(_finished(account_id, func.count(), *columns)).one()
    return Totals(*(number or 0 for number in row))


def latest(connection: Connection, account_id: str, skip: int, most: int) -> list[PastGame]:
    theirs = SEAT.alias()
    columns = MATCH.c["id", "kind", "options", "played_at"]
    names = seat_name(theirs), ACCOUNT.c.username, ACCOUNT.c.person_id
    found = (
        _finished(account_id, *columns, _WON, SEAT.c.ratings, *names)
        .join(theirs, (theirs.c.match_id == MATCH.c.id) & (theirs.c.number != SEAT.c.number))
        .outerjoin(ACCOUNT, (ACCOUNT.c.person_id == theirs.c.person_id) & ~ACCOUNT.c.banned)
        .order_by(MATCH.c.played_at.desc(), MATCH.c.id)
    )
    rows = connection.execute(found.offset(skip).limit(most))
    return [
        PastGame(
            match_id,
            kind,
            json.loads(options),
            played_at,
            won,
            ratings_in(ratings),
            opponent=username or name_then,
            opponent_has_page=bool(username),
            opponent_id=account or "",
        )
        for match_id, kind, options, played_at, won, ratings, name_then, username, account in rows
    ]


def short_games(connection: Connection, one: str, other: str, since: datetime) -> int:
    """How many matches for a rating either has given up early to the other, on any ladder."""
    theirs = SEAT.alias()
    found = (
        _finished(one, func.count())
        .join(theirs, (theirs.c.match_id == MATCH.c.id) & (theirs.c.person_id == other))
        .where(MATCH.c.rated, MATCH.c.played_at > since)
        .where(MATCH.c.end_reason.in_(GIVEN_UP), MATCH.c.moves <= MOST_MOVES)
    )
    return connection.scalar(found) or 0


def _finished(account_id: str, *columns: Any) -> Select[*tuple[Any, ...]]:
    found = select(*columns).join_from(SEAT, MATCH, SEAT.c.match_id == MATCH.c.id)
    return found.where(SEAT.c.person_id == account_id, _COUNTS, MATCH.c.contest_id.is_(None))
