"""Each account's rating on each ladder."""

from sqlalchemy import Connection, insert, select, update

from battleship_app.games.records import Rating
from battleship_app.storage.tables import RatingRow, table

RATING = table(RatingRow)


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
