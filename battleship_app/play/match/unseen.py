"""What has happened in a player's online matches that they have yet to be shown."""

from collections.abc import Set

from sqlalchemy import Connection, bindparam, select, update

from battleship_app.games.match import Match, Mode
from battleship_app.games.protocol import Seat
from battleship_app.play.match.match_queries import MATCH, SEAT, Listed

# Built once: it runs for every lobby.
_UNSEEN_ENDS = (
    select(MATCH.c.id, MATCH.c.version)
    .join(SEAT)
    .where(SEAT.c.person_id.in_(bindparam("people", expanding=True)), SEAT.c.end_is_unseen)
    .where(MATCH.c.end_reason.is_not(None), MATCH.c.waits_until.is_(None))
    .order_by(MATCH.c.played_at.desc())
)


def is_tracked(match: Match) -> bool:
    """Whether to save what was seen. A live match saves only its end, to spare a write a move."""
    return match.at_own_pace or (match.mode is Mode.ONLINE and match.ending is not None)


def moves_seen(connection: Connection, match: Match, seat: Seat) -> int | None:
    """How many moves the player has been shown. None if neither a move nor the end is new."""
    found = select(SEAT.c.moves_seen).filter_by(match_id=match.id, number=seat)
    own_moves = (number for number, move in enumerate(match.log, 1) if move.seat is seat)
    seen = max([connection.execute(found).scalar_one(), *own_moves])
    return seen if seen < _to_see(match) else None


def mark_seen(connection: Connection, match: Match, seat: Seat) -> None:
    marking = update(SEAT).filter_by(match_id=match.id, number=seat)
    marking = marking.where(SEAT.c.moves_seen < _to_see(match)).values(moves_seen=_to_see(match))
    connection.execute(marking.values(end_is_unseen=False) if match.ending else marking)


def unseen_ends(connection: Connection, people: Set[str]) -> list[Listed]:
    """The latest first. Those that never began are left out."""
    return [Listed(*row) for row in connection.execute(_UNSEEN_ENDS, {"people": list(people)})]


def mark_ends_seen(connection: Connection, people: Set[str], match_ids: list[str]) -> None:
    """For the lobby. The game's own page will still play the end's effect."""
    theirs = update(SEAT).where(SEAT.c.person_id.in_(people), SEAT.c.match_id.in_(match_ids))
    connection.execute(theirs.values(end_is_unseen=False))


def _to_see(match: Match) -> int:
    return len(match.log) + (match.ending is not None)
