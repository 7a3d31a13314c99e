"""A player's own record: an account's on every device, or else this browser's.

Practice games are tallied apart, and count for nothing else.
"""

from collections.abc import AsyncGenerator, Callable, Set
from datetime import date, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, case, func, select

from battleship_app.coach.record.grading import Grading
from battleship_app.coach.record.result_queries import RESULT
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import Runtime, Service
from battleship_app.games.catalogue import KINDS
from battleship_app.games.medals import Medal
from battleship_app.play.match.match_queries import SEAT

RECENT_GAMES = 20
"""The commonest mistake is counted over this many games of a kind, so an old habit drops out."""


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


class DayResult(NamedTuple):
    shots: int
    medal: Medal


class DailyRecord(NamedTuple):
    """A player's results at the daily fleet."""

    today: date
    results: dict[date, DayResult]
    """For each day whose fleet they have sunk."""
    streak: int
    earliest_playable: date


class PlayerRecord(NamedTuple):
    tallies: list[Tally]
    skills: list[float]
    """Of each graded game, the oldest first."""
    skill_dates: list[datetime]
    """When the first and the last of those games ended. Empty if there is none."""
    recent: list[GradedGame]
    """Grouped by kind of game. In each group, the latest is first."""
    calendar: DailyRecord


class Records(Service):
    read_daily: Callable[[Connection, str, timedelta], DailyRecord]
    """Takes a person's id and their UTC offset. `Worker` sets it."""

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._grading = runtime.service(Grading)

    async def watch(self, tab: Caller, utc_offset: timedelta) -> AsyncGenerator[PlayerRecord, None]:
        """Yields now, and when a game of the player's ends or is graded."""
        me = tab.online_id

        def read(connection: Connection) -> PlayerRecord:
            return PlayerRecord(
                _tallies(connection, me),
                _skills(connection, me),
                _skill_dates(connection, me),
                [
                    game
                    for kind in KINDS
                    for game in _latest_graded(connection, me, kind, tab.people)
                ],
                self.read_daily(connection, me, utc_offset),
            )

        with self._bus.subscribe(topics.record(me)) as watch:
            while True:
                found = await self._database.read(read)
                if any(tally.ungraded for tally in found.tallies):
                    self._grading.catch_up(me)
                yield found
                await watch.change()

    async def milestones(self, tab: Caller, match_id: str) -> Milestones | None:
        """None unless the caller has won that match, with no hints."""
        return await self._database.read(lambda db: _milestones(db, match_id, tab.people))


def _tallies(connection: Connection, person_id: str) -> list[Tally]:
    def count(condition: ColumnElement[bool]) -> ColumnElement[int]:
        return func.count(case((condition, 1)))

    groups = RESULT.c["kind", "rules", "opponent", "practice"]
    won = RESULT.c.won
    figures = func.count(), count(won), count(won.is_(None)), func.min(RESULT.c.shots)
    found = select(*groups, *figures, count(~RESULT.c.graded)).filter_by(person_id=person_id)
    return [Tally(*row) for row in connection.execute(found.group_by(*groups))]


def _skills(connection: Connection, person_id: str) -> list[float]:
    """The oldest first."""
    found = select(RESULT.c.skill).where(*_with_skill(person_id)).order_by(RESULT.c.id)
    return list(connection.scalars(found))


def _skill_dates(connection: Connection, person_id: str) -> list[datetime]:
    found = select(RESULT.c.ended_at).where(*_with_skill(person_id)).limit(1)
    ends = (connection.scalar(found.order_by(order)) for order in (RESULT.c.id, RESULT.c.id.desc()))
    return [each for each in ends if each]


def _latest_graded(
    connection: Connection, person_id: str, kind: str, people: Set[str]
) -> list[GradedGame]:
    """The latest first. `people` are those whose games the reader can open."""
    seated = select(SEAT).where(SEAT.c.match_id == RESULT.c.match_id, SEAT.c.person_id.in_(people))
    found = select(
        RESULT.c.match_id, RESULT.c.kind, RESULT.c.ended_at, RESULT.c.mistakes, seated.exists()
    )
    own = (
        RESULT.c.person_id == person_id,
        RESULT.c.kind == kind,
        RESULT.c.graded,
        ~RESULT.c.practice,
    )
    found = found.where(*own).order_by(RESULT.c.id.desc()).limit(RECENT_GAMES)
    return [
        GradedGame(match_id, kind, at, list(filter(None, mistakes.split(","))), can_be_opened)
        for match_id, kind, at, mistakes, can_be_opened in connection.execute(found)
    ]


def _milestones(connection: Connection, match_id: str, people: Set[str]) -> Milestones | None:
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
