"""Each account's rating on each ladder."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, bindparam, func, insert, select, update

from battleship_app.accounts.account_queries import ACCOUNT
from battleship_app.accounts.profile_queries import PUBLIC_PROFILES, PublicProfile
from battleship_app.core.database.tables import table
from battleship_app.games.records import Rating
from battleship_app.online.ratings.tables import RatingRow

RATING = table(RatingRow)
# Built once: it runs for every lobby.
_ANY_LEADER = (
    PUBLIC_PROFILES.join_from(ACCOUNT, RATING).where(RATING.c.games >= bindparam("games")).limit(1)
)


class Standing(NamedTuple):
    place: int
    """0 until the player is ranked."""
    profile: PublicProfile
    rating: Rating
    games: int


def of(connection: Connection, account_id: str) -> dict[str, tuple[Rating, int]]:
    """By ladder: the rating, and the number of games behind it."""
    found = connection.execute(select(RATING).filter_by(account_id=account_id))
    return {row.ladder: (Rating(row.points, row.doubt), row.games) for row in found}


def record_game(connection: Connection, account_id: str, ladder: str, rating: Rating) -> None:
    whose = {"account_id": account_id, "ladder": ladder}
    changing = (
        update(RATING).filter_by(**whose).values(games=RATING.c.games + 1, **rating._asdict())
    )
    if not connection.execute(changing).rowcount:
        connection.execute(insert(RATING), whose | rating._asdict() | {"games": 1})


def leaders(connection: Connection, ladder: str, most: int, fewest_games: int) -> list[Standing]:
    """The best of those who have played enough games. Equal ratings share a place."""
    best = _rated(ladder).where(RATING.c.games >= fewest_games).order_by(RATING.c.points.desc())
    found = connection.execute(best.limit(most)).all()
    points = [row.points for row in found]
    return [_standing(points.index(row.points) + 1, row) for row in found]


def has_leaders(connection: Connection, fewest_games: int) -> bool:
    return connection.execute(_ANY_LEADER, {"games": fewest_games}).first() is not None


def standing(
    connection: Connection, ladder: str, account_id: str, fewest_games: int
) -> Standing | None:
    row = connection.execute(_rated(ladder).where(RATING.c.account_id == account_id)).first()
    if row is None:
        return None
    if row.games < fewest_games:
        return _standing(0, row)
    banned = select(ACCOUNT.c.person_id).where(ACCOUNT.c.banned)
    above = select(func.count()).where(  # from the index alone
        RATING.c.ladder == ladder,
        RATING.c.points > row.points,
        RATING.c.games >= fewest_games,
        RATING.c.account_id.not_in(banned),
    )
    return _standing((connection.scalar(above) or 0) + 1, row)


def _rated(ladder: str) -> Select[*tuple[Any, ...]]:
    found = PUBLIC_PROFILES.add_columns(*RATING.c["points", "doubt", "games"]).join_from(
        ACCOUNT, RATING
    )
    return found.where(RATING.c.ladder == ladder)


def _standing(place: int, row: Row[Any]) -> Standing:
    profile = PublicProfile(row.person_id, row.username, row.picture)
    return Standing(place, profile, Rating(row.points, row.doubt), row.games)
