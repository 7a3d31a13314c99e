"""Attempts that count against a limit."""

from datetime import datetime

from sqlalchemy import Connection, delete, insert, select

from battleship_app.storage.batches import delete_batch
from battleship_app.storage.tables import table
from battleship_app.storage.tables.rate_limits import AttemptRow

ATTEMPT = table(AttemptRow)


def full_until(connection: Connection, key: str, most: int, now: datetime) -> datetime | None:
    """When there is room for another attempt, or None if there is room now."""
    counted = select(ATTEMPT.c.expires_at).where(ATTEMPT.c.key == key, ATTEMPT.c.expires_at > now)
    newest_first = counted.order_by(ATTEMPT.c.expires_at.desc())
    return connection.scalar(newest_first.offset(most - 1).limit(1))


def add(connection: Connection, attempt: AttemptRow) -> None:
    connection.execute(insert(ATTEMPT), attempt.model_dump())


def remove(connection: Connection, ids: list[str]) -> None:
    connection.execute(delete(ATTEMPT).where(ATTEMPT.c.id.in_(ids)))


def sweep(connection: Connection, now: datetime) -> bool:
    return delete_batch(connection, ATTEMPT, ATTEMPT.c.expires_at <= now)
