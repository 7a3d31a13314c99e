"""Writes the rows of players' records, and finds those that have yet to be graded."""

from sqlalchemy import Connection, delete, insert, select, update

from battleship_app.accounts import account_queries
from battleship_app.coach.record.tables import ResultRow
from battleship_app.computer.protocol import Assessment
from battleship_app.core.database.tables import table
from battleship_app.games.match import Match, Mode
from battleship_app.games.protocol import Seat
from battleship_app.games.records import EndReason

RESULT = table(ResultRow)
ONLINE, HUNT = "online", "hunt"


def counts(match: Match) -> bool:
    """Whether it has ended with a result for somebody's record."""
    return bool(match.ending and match.ending.counts) and match.mode is not Mode.HOT_SEAT


def add(connection: Connection, match: Match) -> None:
    """For a match that has just ended. Adds nothing unless it counts."""
    if not counts(match):
        return
    assert match.ending
    winner, played_out = match.ending.winner, match.ending.reason is EndReason.PLAYED_OUT
    has_account = match.account_id and account_queries.find(connection, person_id=match.account_id)
    for seat in Seat:
        if not (person_id := match.player(seat).person_id):
            continue
        level = match.player(seat.other).computer_level
        _, shots = match.game.accuracy(seat) if match.game else (0, 0)
        row = {
            "person_id": match.account_id if has_account else person_id,
            "match_id": match.id,
            "seat": seat,
            "kind": match.kind,
            "rules": match.rulebook.ladder(match.options),
            "opponent": level or (HUNT if match.mode is Mode.HUNT else ONLINE),
            "won": None if winner is None else winner is seat,
            "shots": shots if shots and played_out and winner is seat else None,
            "practice": bool(match.hints) or match.rulebook.is_practice(match.options),
            "ended_at": match.played_at,
        }
        connection.execute(insert(RESULT), row)


def latest_ungraded(connection: Connection, person_id: str) -> tuple[str, Seat] | None:
    """The match and the seat of the person's latest result that has no grade."""
    found = select(RESULT.c.match_id, RESULT.c.seat).filter_by(person_id=person_id, graded=False)
    row = connection.execute(found.order_by(RESULT.c.id.desc()).limit(1)).first()
    return (row.match_id, Seat(row.seat)) if row else None


def save_grade(
    connection: Connection, match_id: str, seat: Seat, assessment: Assessment | None
) -> str | None:
    """Returns whose result it is, or None if there is no such result."""
    grading = update(RESULT).filter_by(match_id=match_id, seat=seat).values(graded=True)
    if assessment:
        skill = assessment.skill if assessment.has_enough_moves else None
        grading = grading.values(skill=skill, mistakes=",".join(assessment.mistakes))
    return connection.scalar(grading.returning(RESULT.c.person_id))


def forget(connection: Connection, **which: str) -> None:
    connection.execute(delete(RESULT).filter_by(**which))
