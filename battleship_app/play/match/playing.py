"""Who is in a live match now. Nobody can be in two."""

from collections.abc import Set

from sqlalchemy import Connection, bindparam, delete, insert, select

from battleship_app.core.database.tables import table
from battleship_app.errors import Refusal
from battleship_app.games.match import Match
from battleship_app.games.records import Player
from battleship_app.play.match.tables import PlayingRow

PLAYING = table(PlayingRow)
# Built once: seating a game asks it many times.
_MATCH_OF = select(PLAYING.c.match_id).where(
    PLAYING.c.person_id.in_(bindparam("people", expanding=True))
)


class AlreadyPlaying(Refusal):
    def __init__(self, player: Player) -> None:
        super().__init__(f"{player.name} is in another online game.")


def take_seats(connection: Connection, match: Match) -> None:
    """Raises AlreadyPlaying."""
    for player in match.players:
        if match_of(connection, {player.person_id or ""}):
            raise AlreadyPlaying(player)
        connection.execute(insert(PLAYING), {"person_id": player.person_id, "match_id": match.id})


def free_seats(connection: Connection, match_id: str) -> None:
    connection.execute(delete(PLAYING).where(PLAYING.c.match_id == match_id))


def people_in(connection: Connection, match_id: str) -> list[str]:
    seated = select(PLAYING.c.person_id).where(PLAYING.c.match_id == match_id)
    return list(connection.scalars(seated))


def match_of(connection: Connection, people: Set[str]) -> str | None:
    return connection.scalar(_MATCH_OF, {"people": list(people)})


def all_matches(connection: Connection) -> dict[str, str]:
    """Each match's id, with one of its people."""
    return {row.match_id: row.person_id for row in connection.execute(select(PLAYING))}
