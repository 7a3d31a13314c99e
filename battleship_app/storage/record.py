"""Reads a person's record. Practice games count only in the tallies, and apart."""

from collections.abc import Set
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, case, func, select

from battleship_app.storage.matches import SEAT
from battleship_app.storage.results import RESULT


class Tally(NamedTuple):
    kind: str
    rules: str
    opponent: str
    practice: bool
    games: int
    wins: int
    draws: int
    fewest_shots: int | None
    ungraded: int


class GradedGame(NamedTuple):
    match_id: str
    kind: str
    ended_at: datetime
    mistakes: list[str]
    can_be_opened: bool
    """False once it is deleted, and for a local game of another browser."""


class Milestones(NamedTuple):
    """How a win compares with its winner's earlier results."""

    kind: str
    rules: str
    opponent: str
    shots: int | None
    is_first_win: bool
    earlier_best: int | None


def tallies(connection: Connection, person_id: str) -> list[Tally]:
    def count(condition: ColumnElement[bool]) -> ColumnElement[int]:
        return func.count(case((condition, 1)))

    groups, won = RESULT.c["kind", "rules", "opponent", "practice"], RESULT.c.won
    figures = func.count(), count(won), count(won.is_(None)), func.min(RESULT.c.shots)
    found = select(*groups, *figures, count(~RESULT.c.graded)).filter_by(person_id=person_id)
    return [Tally(*row) for row in connection.execute(found.group_by(*groups))]


def skills(connection: Connection, person_id: str) -> list[float]:
    """The oldest first."""
    found = select(RESULT.c.skill).where(*_with_skill(person_id)).order_by(RESULT.c.id)
    return list(connection.scalars(found))


def first_graded_at(connection: Connection, person_id: str) -> datetime | None:
    found = select(RESULT.c.ended_at).where(*_with_skill(person_id)).order_by(RESULT.c.id)
    return connection.scalar(found.limit(1))


def latest_graded(
    connection: Connection, person_id: str, people: Set[str], most: int
) -> list[GradedGame]:
    """The latest first. `people` are those whose games the reader can open."""
    seated = select(SEAT).where(SEAT.c.match_id == RESULT.c.match_id, SEAT.c.person_id.in_(people))
    found = select(
        RESULT.c.match_id, RESULT.c.kind, RESULT.c.ended_at, RESULT.c.mistakes, seated.exists()
    )
    found = found.where(*_with_skill(person_id)).order_by(RESULT.c.id.desc()).limit(most)
    return [
        GradedGame(match_id, kind, at, list(filter(None, mistakes.split(","))), can_be_opened)
        for match_id, kind, at, mistakes, can_be_opened in connection.execute(found)
    ]


def milestones(connection: Connection, match_id: str, people: Set[str]) -> Milestones | None:
    """None unless one of these people won that match, and it was not practice."""
    wins = RESULT.c.won, ~RESULT.c.practice
    own = select(RESULT).where(RESULT.c.match_id == match_id, RESULT.c.person_id.in_(people), *wins)
    if (win := connection.execute(own).first()) is None:
        return None
    earlier = *wins, RESULT.c.person_id == win.person_id, RESULT.c.id < win.id
    beaten = select(RESULT.c.id).filter_by(kind=win.kind, opponent=win.opponent).where(*earlier)
    best = select(func.min(RESULT.c.shots)).where(RESULT.c.rules == win.rules, *earlier)
    is_first = connection.scalar(beaten.limit(1)) is None
    return Milestones(
        win.kind, win.rules, win.opponent, win.shots, is_first, connection.scalar(best)
    )


def _with_skill(person_id: str) -> tuple[ColumnElement[bool], ...]:
    return RESULT.c.person_id == person_id, ~RESULT.c.practice, RESULT.c.skill.is_not(None)
