"""Invite links."""

from collections.abc import Set
from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from battleship_app.core.database.batches import delete_batch
from battleship_app.core.database.tables import ensure_person, table
from battleship_app.online.tables import InviteRow
from battleship_app.play.match.match_queries import delete_set_up

INVITE = table(InviteRow)
OPEN = INVITE.c.match_id.is_(None)
# Built once: an invite's page reads the first several times, and every lobby the second.
_FIND = select(INVITE).where(
    INVITE.c.code == bindparam("code"), INVITE.c.expires_at > bindparam("now")
)
_OPEN_OF = (
    select(INVITE)
    .where(INVITE.c.person_id.in_(bindparam("people", expanding=True)))
    .where(OPEN, INVITE.c.expires_at > bindparam("now"))
    .order_by(INVITE.c.expires_at.desc())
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


def open_of(connection: Connection, people: Set[str], now: datetime) -> list[InviteRow]:
    found = connection.execute(_OPEN_OF, {"people": list(people), "now": now})
    return [InviteRow(**row._mapping) for row in found]


def claim(connection: Connection, code: str, match_id: str, kept_until: datetime) -> bool:
    """False if somebody else was first, or it has been withdrawn."""
    claiming = update(INVITE).where(INVITE.c.code == code, OPEN)
    delete_set_up(connection, code)
    columns = {"match_id": match_id, "expires_at": kept_until}
    return bool(connection.execute(claiming, columns).rowcount)


def withdraw(connection: Connection, code: str) -> bool:
    delete_set_up(connection, code)
    return bool(connection.execute(delete(INVITE).where(INVITE.c.code == code, OPEN)).rowcount)


def withdraw_all(connection: Connection, people: Set[str], *, only_live: bool) -> list[str]:
    """Returns their codes."""
    theirs = delete(INVITE).where(INVITE.c.person_id.in_(people), OPEN)
    withdrawing = theirs.where(INVITE.c.clock) if only_live else theirs
    return list(connection.scalars(withdrawing.returning(INVITE.c.code)))


def change(connection: Connection, code: str, **columns: object) -> None:
    connection.execute(update(INVITE).where(INVITE.c.code == code), columns)


def rename_host(connection: Connection, person_id: str, name: str) -> list[str]:
    """Returns the codes of their invites."""
    renaming = update(INVITE).where(INVITE.c.person_id == person_id).values(host_name=name)
    return list(connection.scalars(renaming.returning(INVITE.c.code)))


def forget(connection: Connection, person_id: str) -> None:
    connection.execute(delete(INVITE).where(INVITE.c.person_id == person_id))


def sweep(connection: Connection, now: datetime) -> bool:
    return delete_batch(connection, INVITE, INVITE.c.expires_at < now)
