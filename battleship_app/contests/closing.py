"""A contest that its maker has started closes by itself, soon after everyone has finished."""

from datetime import datetime, timedelta

from sqlalchemy import Connection

from battleship_app.contests import contest_queries
from battleship_app.contests.table.ranking import ContestStage, stage_of
from battleship_app.contests.tables import ContestRow

TIME_TO_KEEP_OPEN = timedelta(seconds=10)


def is_closing(contest: ContestRow, now: datetime) -> bool:
    return contest.open_until is not None and stage_of(contest, now) is ContestStage.OPEN


def close_soon_if_finished(connection: Connection, contest: ContestRow, now: datetime) -> bool:
    """Returns whether it now closes soon."""
    soon = now + TIME_TO_KEEP_OPEN
    is_open = stage_of(contest, now) is stage_of(contest, soon) is ContestStage.OPEN
    may_close = contest.waits_for_maker and is_open
    if not (may_close and contest_queries.have_all_finished(connection, contest)):
        return False
    contest_queries.change(connection, contest.id, closes_at=soon, open_until=contest.closes_at)
    return True


def keep_open(connection: Connection, contest: ContestRow, now: datetime) -> None:
    """It changes nothing unless the contest is about to close by itself."""
    if is_closing(contest, now):
        contest_queries.change(
            connection, contest.id, closes_at=contest.open_until, open_until=None
        )
