"""What housekeeping deletes from each feature's tables, and after how long."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, exists, select
from sqlmodel import col

from battleship_app.accounts import account_queries
from battleship_app.accounts.reports import report_queries
from battleship_app.accounts.tables import AccountRow
from battleship_app.coach.record.tables import ResultRow
from battleship_app.contests import contest_queries
from battleship_app.contests.tables import ContestRow, EntrantRow
from battleship_app.core.attempts import sweep_attempts
from battleship_app.core.database import actions
from battleship_app.core.database.batches import ROWS_AT_ONCE, delete_batch
from battleship_app.core.database.tables import PersonRow
from battleship_app.core.housekeeping import Sweep
from battleship_app.online import unseated_queries
from battleship_app.online.invites import invite_queries
from battleship_app.online.tables import InviteRow, PushSubscriptionRow
from battleship_app.play.match import match_queries
from battleship_app.play.match.screens import SCREEN, ScreenRow
from battleship_app.play.match.tables import SeatRow
from battleship_app.social import request_queries

ABANDONED_AFTER = timedelta(days=30)
CONTESTS_KEPT = timedelta(days=365)
CLOSED_REPORTS_KEPT = timedelta(days=30)

SWEEPS: list[Sweep] = [
    account_queries.sweep,
    sweep_attempts,
    invite_queries.sweep,
    unseated_queries.sweep,
    lambda db, now: report_queries.sweep(db, now, now - CLOSED_REPORTS_KEPT),
    lambda db, now: request_queries.sweep(db, now - ABANDONED_AFTER),
    lambda db, now: match_queries.sweep(db, now - ABANDONED_AFTER),
    lambda db, now: contest_queries.sweep(db, now - ABANDONED_AFTER, now - CONTESTS_KEPT),
    lambda db, now: actions.sweep(db, now - ABANDONED_AFTER),
    # Last, since the others may delete all that a guest had.
    lambda db, now: sweep_guests(db, now - ABANDONED_AFTER),
]


def sweep_guests(connection: Connection, before: datetime) -> bool:
    """Forget tabs that have not moved since `before`, and guests who have nothing else."""
    old = col(ScreenRow.arrived_at) < before
    people = list(connection.scalars(select(SCREEN.c.person_id).where(old).limit(ROWS_AT_ONCE)))
    connection.execute(
        delete(PersonRow).where(
            col(PersonRow.id).in_(people),
            ~exists().where(col(ScreenRow.person_id) == PersonRow.id, ~old),
            ~exists().where(col(SeatRow.person_id) == PersonRow.id),
            ~exists().where(col(AccountRow.person_id) == PersonRow.id),
            ~exists().where(col(EntrantRow.person_id) == PersonRow.id),
            ~exists().where(col(ContestRow.maker_id) == PersonRow.id),
            ~exists().where(col(ResultRow.person_id) == PersonRow.id),
            ~exists().where(col(InviteRow.person_id) == PersonRow.id),
            ~exists().where(
                col(PushSubscriptionRow.guest_id) == PersonRow.id,
                col(PushSubscriptionRow.session_id).is_not(None),
            ),
        )
    )
    delete_batch(connection, SCREEN, old, SCREEN.c.person_id.in_(people))
    return len(people) == ROWS_AT_ONCE
