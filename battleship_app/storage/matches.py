"""Matches to rows and back. A match is saved as its set-ups and its log, and read by replay."""

import json
import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, and_, bindparam, delete, insert, select, update

from battleship_app.games.match import Match
from battleship_app.games.match_view import view_for
from battleship_app.games.protocol import Refusal, Seat
from battleship_app.games.records import Ending, EndReason, Move, Player
from battleship_app.games.timing import Timing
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
        "turn_limit": match.timing.turn_limit,
        "created_at": now,
    }
    connection.execute(insert(MATCH), fixed | _changing(match))
    seats = [{"match_id": match.id, "number": seat} | _seat(match.player(seat)) for seat in Seat]
    connection.execute(insert(SEAT), seats)


def save(connection: Connection, before: Match, after: Match) -> bool:
    """Save a change, unless somebody else has changed the match since `before`."""
    values = _changing(after) | {"match": before.id, "expected": before.version}
    if not connection.execute(_RAISE_VERSION, values).rowcount:
        return False
    for seat in Seat:
        if after.player(seat) is not before.player(seat):
            this_seat = update(SEAT).where(SEAT.c.match_id == after.id, SEAT.c.number == seat)
            connection.execute(this_seat, _seat(after.player(seat)))
    for number, move in enumerate(after.log[len(before.log) :], start=len(before.log) + 1):
        row = {
            "match_id": after.id,
            "number": number,
            "notation": move.notation,
            "by_clock": move.by_clock,
            "played_at": after.played_at,
        }
        connection.execute(_ADD_MOVE, row)
    return True


def load(connection: Connection, match_id: str, person_id: str) -> Match | None:
    """The match, if the person has a seat in it. Raises DamagedGame."""
    seats = connection.execute(
        select(SEAT).where(SEAT.c.match_id == match_id).order_by(SEAT.c.number)
    ).all()
    if all(seat.person_id != person_id for seat in seats):
        return None
    moves = (
        select(MOVE.c.notation, MOVE.c.by_clock)
        .where(MOVE.c.match_id == match_id)
        .order_by(MOVE.c.number)
    )
    try:
        row = connection.execute(select(MATCH).where(MATCH.c.id == match_id)).one()
        match = _replay(row, seats, connection.execute(moves).all())
        view_for(match, person_id)  # reads what a replay does not: the options and drafts
        return match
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

    A series that has gone on from this match is not its to delete.
    A damaged match has no version that can be trusted, so it is deleted with None.
    """
    this = [MATCH.c.id == match_id] + ([] if version is None else [MATCH.c.version == version])
    series = select(MATCH.c.series_id).where(*this, MATCH.c.rematch_id.is_(None))
    doomed = delete(MATCH).where(and_(*this) | MATCH.c.series_id.in_(series.correlate(None)))
    return list(connection.scalars(doomed.returning(MATCH.c.id)))


def sweep(connection: Connection, before: datetime) -> None:
    """Delete old games with no name and no move. A rematch is kept: it holds a score."""
    unused = MATCH.c.moves == 0, MATCH.c.name == "", MATCH.c.rematch_id.is_(None)
    connection.execute(
        delete(MATCH).where(*unused, MATCH.c.id == MATCH.c.series_id, MATCH.c.played_at < before)
    )


def _changing(match: Match) -> dict[str, Any]:
    return {
        "version": match.version,
        "moves": len(match.log),
        "boards_shown": match.boards_shown,
        "winner": match.ending and match.ending.winner,
        "end_reason": match.ending and match.ending.reason,
        "rematch_id": match.rematch_id,
        "name": match.name,
        "played_at": match.played_at,
        "seconds_played": match.timing.played,
        "turn_seconds": match.timing.turn,
        "counted_to": match.timing.counted_to,
    }


def _seat(player: Player) -> dict[str, Any]:
    return {
        "person_id": player.person_id,
        "computer_level": player.computer_level,
        "name": player.name,
        "by_hand": player.by_hand,
        "setup": json.dumps(player.setup),
        "draft": json.dumps(player.draft),
        "earlier_wins": player.earlier_wins,
    }


def _player(seat: Row[Any]) -> Player:
    return Player(
        person_id=seat.person_id,
        computer_level=seat.computer_level,
        name=seat.name,
        by_hand=seat.by_hand,
        setup=json.loads(seat.setup),
        draft=json.loads(seat.draft or "null"),
        earlier_wins=int(seat.earlier_wins),
    )


def _replay(row: Row[Any], seats: Sequence[Row[Any]], moves: Sequence[Row[str, bool]]) -> Match:
    one, two = map(_player, seats)
    ending = Ending(Seat(row.winner), EndReason(row.end_reason)) if row.end_reason else None
    seconds = float(row.seconds_played), float(row.turn_seconds)
    match = Match(
        id=row.id,
        series_id=row.series_id,
        kind=row.kind,
        options=json.loads(row.options),
        players=(one, two),
        first=Seat(row.first_seat),
        name=row.name,
        timing=Timing(row.turn_limit and int(row.turn_limit), *seconds, row.counted_to),
        boards_shown=row.boards_shown,
        ending=ending,
        rematch_id=row.rematch_id,
        version=int(row.version),
        played_at=row.played_at,
    ).begun()
    game, played = match.game, []
    for notation, by_clock in moves:
        if game is None:
            raise ValueError("there are moves, but no set-up")
        played.append(Move(game.to_move, notation, by_clock))
        game = game.play(notation)
    won_by_play = ending.winner if ending and ending.reason is EndReason.PLAYED_OUT else None
    if len(played) != row.moves or (game and game.winner) != won_by_play:
        raise ValueError("the log does not lead to the saved position")
    return replace(match, game=game, log=tuple(played))
