"""Matches to rows and back. A match is saved as its set-ups and its log, and read by replay."""

import json
import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from battleship_app.games.match import Ending, EndReason, Match, Player
from battleship_app.games.protocol import Refusal, Seat
from battleship_app.storage.people import enrol
from battleship_app.storage.tables import MatchRow, MoveRow, SeatRow, table

MATCH, SEAT, MOVE = table(MatchRow), table(SeatRow), table(MoveRow)

# Built once: these run for every move.
_RAISE_VERSION = update(MATCH).where(
    MATCH.c.id == bindparam("match"), MATCH.c.version == bindparam("expected")
)
_ADD_MOVE = insert(MOVE)

log = logging.getLogger(__name__)


class DamagedGame(Refusal):
    def __init__(self) -> None:
        super().__init__("This game's save is damaged, so it cannot be opened.")


class Listed(NamedTuple):
    match_id: str
    version: int


def add(connection: Connection, match: Match, now: datetime) -> None:
    """Save a match in which nobody has moved yet."""
    for person_id in match.people:
        enrol(connection, person_id, now)
    fixed = {
        "id": match.id,
        "series_id": match.series_id,
        "kind": match.kind,
        "options": json.dumps(match.options),
        "first_seat": match.first,
        "created_at": now,
        "played_at": now,
    }
    connection.execute(insert(MATCH), fixed | _changing(match))
    seats = [
        {
            "match_id": match.id,
            "number": seat,
            "person_id": player.person_id,
            "setup": json.dumps(player.setup),
            "earlier_wins": player.earlier_wins,
        }
        for seat, player in zip(Seat, match.players, strict=True)
    ]
    connection.execute(insert(SEAT), seats)


def save(connection: Connection, before: Match, after: Match, now: datetime) -> bool:
    """Save a change, unless somebody else has changed the match since `before`."""
    new_moves = after.log[len(before.log) :]
    values = _changing(after) | {"match": before.id, "expected": before.version}
    if new_moves:
        values["played_at"] = now
    if not connection.execute(_RAISE_VERSION, values).rowcount:
        return False
    for number, notation in enumerate(new_moves, start=len(before.log) + 1):
        move = {"match_id": after.id, "number": number, "notation": notation, "played_at": now}
        connection.execute(_ADD_MOVE, move)
    return True


def load(connection: Connection, match_id: str, person_id: str) -> Match | None:
    """The match, if the person has a seat in it. Raises DamagedGame."""
    seats = connection.execute(
        select(SEAT).where(SEAT.c.match_id == match_id).order_by(SEAT.c.number)
    ).all()
    if all(seat.person_id != person_id for seat in seats):
        return None
    moves = select(MOVE.c.notation).where(MOVE.c.match_id == match_id).order_by(MOVE.c.number)
    try:
        row = connection.execute(select(MATCH).where(MATCH.c.id == match_id)).one()
        return _replay(row, seats, tuple(connection.scalars(moves)))
    except (Refusal, ValueError, TypeError, LookupError, AttributeError) as error:
        log.error("Match %s is damaged: %r", match_id, error)
        raise DamagedGame from error


def unfinished(connection: Connection, person_id: str) -> list[Listed]:
    """The person's unfinished matches, last played first."""
    seated = select(SEAT.c.match_id).where(SEAT.c.person_id == person_id)
    rows = connection.execute(
        select(MATCH.c.id, MATCH.c.version)
        .where(MATCH.c.id.in_(seated), MATCH.c.end_reason.is_(None))
        .order_by(MATCH.c.played_at.desc())
    )
    return [Listed(*row) for row in rows]


def delete_series(connection: Connection, match_id: str, version: int | None) -> list[str]:
    """Delete a match and its series, and return their ids; none if `version` is not current.

    A damaged match has no version that can be trusted, so it is deleted with None.
    """
    series = select(MATCH.c.series_id).where(MATCH.c.id == match_id)
    if version is not None:
        series = series.where(MATCH.c.version == version)
    doomed = delete(MATCH).where(MATCH.c.series_id.in_(series)).returning(MATCH.c.id)
    return list(connection.scalars(doomed))


def sweep(connection: Connection, before: datetime) -> None:
    """Delete games begun before `before` in which nobody moved. A rematch holds a score."""
    connection.execute(
        delete(MATCH).where(
            MATCH.c.moves == 0, MATCH.c.id == MATCH.c.series_id, MATCH.c.played_at < before
        )
    )


def _changing(match: Match) -> dict[str, Any]:
    return {
        "version": match.version,
        "moves": len(match.log),
        "boards_shown": match.boards_shown,
        "winner": match.ending and match.ending.winner,
        "end_reason": match.ending and match.ending.reason,
        "rematch_id": match.rematch_id,
    }


def _replay(row: Row[Any], seats: Sequence[Row[Any]], moves: tuple[str, ...]) -> Match:
    one, two = (
        Player(seat.person_id, json.loads(seat.setup), int(seat.earlier_wins)) for seat in seats
    )
    match = Match.begin(
        row.id, row.series_id, row.kind, json.loads(row.options), (one, two), Seat(row.first_seat)
    )
    game = match.game
    for move in moves:
        game = game.play(move)
    ending = Ending(Seat(row.winner), EndReason(row.end_reason)) if row.end_reason else None
    if len(moves) != row.moves or game.winner != (ending and ending.winner):
        raise ValueError("the log does not lead to the saved position")
    return replace(
        match,
        game=game,
        log=moves,
        boards_shown=row.boards_shown,
        ending=ending,
        rematch_id=row.rematch_id,
        version=int(row.version),
    )
