"""Invite links."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from battleship_app.core.database.batches import delete_batch
from battleship_app.core.database.tables import ensure_person, table
from battleship_app.online.tables import InviteRow

INVITE = table(InviteRow)
OPEN = INVITE.c.match_id.is_(None)
# Built once: an invite's page reads it several times.
_FIND = select(INVITE).where(
    INVITE.c.code == bindparam("code"), INVITE.c.expires_at > bindparam("now")
)


def add(connection: Connection, invite: InviteRow, now: datetime) -> None:
    ensure_person(connection, invite.person_id, now)
    connection.execute(insert(INVITE), invite.model_dump())


def find(connection: Connection, code: str, now: datetime) -> InviteRow | None:
    row = connection.execute(_FIND, {"code": code, "now": now}).first()
    return InviteRow(**row._mapping) if row else None


def with_short_code(connection: Connection, short_code: str) -> str | None:
    """The invite's long code, even if it has expired."""
    return connection.scalar(select(INVITE.c.code).where(INVITE.c.short_code == short_code))


def claim(connection: Connection, code: str, match_id: str) -> bool:
    """False if somebody else was first, or it has been withdrawn."""
    claiming = update(INVITE).where(INVITE.c.code == code, OPEN)
    return bool(connection.execute(claiming, {"match_id": match_id}).rowcount)


def withdraw(connection: Connection, code: str) -> bool:
    return bool(connection.execute(delete(INVITE).where(INVITE.c.code == code, OPEN)).rowcount)


def rename_host(connection: Connection, person_id: str, name: str) -> None:
    connection.execute(update(INVITE).where(INVITE.c.person_id == person_id), {"host_name": name})


def forget(connection: Connection, person_id: str) -> None:
    connection.execute(delete(INVITE).where(INVITE.c.person_id == person_id))


def sweep(connection: Connection, now: datetime) -> bool:
    return delete_batch(connection, INVITE, INVITE.c.expires_at < now)
