"""What housekeeping deletes from each feature's tables, and after how long."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, exists, select
from sqlmodel import col

from battleship_app.services.runtime.attempts import sweep_attempts
from battleship_app.services.runtime.housekeeping import Sweep
from battleship_app.storage import (
    accounts,
    actions,
    contests,
    invites,
    matches,
    moderation,
    social_requests,
    unseated_games,
)
from battleship_app.storage.batches import ROWS_AT_ONCE, delete_batch
from battleship_app.storage.screens import SCREEN, ScreenRow
from battleship_app.storage.tables import PersonRow
from battleship_app.storage.tables.contests import ContestRow, EntrantRow
from battleship_app.storage.tables.matches import SeatRow
from battleship_app.storage.tables.online import InviteRow
from battleship_app.storage.tables.people import AccountRow
from battleship_app.storage.tables.results import ResultRow

ABANDONED_AFTER = timedelta(days=30)
CONTESTS_KEPT = timedelta(days=365)
CLOSED_REPORTS_KEPT = timedelta(days=30)

SWEEPS: list[Sweep] = [
    accounts.sweep,
    sweep_attempts,
    invites.sweep,
    unseated_games.sweep,
    lambda db, now: moderation.sweep(db, now, now - CLOSED_REPORTS_KEPT),
    lambda db, now: social_requests.sweep(db, now - ABANDONED_AFTER),
    lambda db, now: matches.sweep(db, now - ABANDONED_AFTER),
    lambda db, now: contests.sweep(db, now - ABANDONED_AFTER, now - CONTESTS_KEPT),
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
        )
    )
    delete_batch(connection, SCREEN, old, SCREEN.c.person_id.in_(people))
    return len(people) == ROWS_AT_ONCE
