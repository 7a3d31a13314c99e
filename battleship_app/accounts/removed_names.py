"""Names that the host has taken away, and that stay refused.

No account may take a removed username, or its owner could register it again. As a nickname, a
removed name is refused only to the person who lost it, since it may be someone else's real name.
"""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from battleship_app.accounts.tables import RemovedNameRow
from battleship_app.core.database.tables import table
from battleship_app.core.name_keys import name_keys
from battleship_app.errors import Refusal

REMOVED_NAME = table(RemovedNameRow)
NICKNAME_LOCK = timedelta(days=7)
"""How long a guest who lost a nickname cannot type one, or they would just add a letter to it."""
NAME_IS_REMOVED = "The host has removed that name. Choose another."


def add(
    connection: Connection, person_id: str, name: str, now: datetime, *, is_username: bool
) -> None:
    which = {"person_id": person_id, "name": name, "is_username": is_username}
    connection.execute(delete(REMOVED_NAME).filter_by(**which))
    connection.execute(insert(REMOVED_NAME), which | _keys(name) | {"removed_at": now})


def bars_username(connection: Connection, account_id: str, username: str) -> bool:
    return _exists(connection, _barring(account_id, username))


def allow_username(connection: Connection, account_id: str, username: str) -> None:
    connection.execute(delete(REMOVED_NAME).where(_barring(account_id, username)))


def require_not_removed(connection: Connection, person_id: str, nickname: str) -> None:
    if _exists(connection, REMOVED_NAME.c.person_id == person_id, _looks_like(nickname)):
        raise Refusal(NAME_IS_REMOVED)


def nickname_is_locked(connection: Connection, guest_id: str, now: datetime) -> bool:
    is_recent = REMOVED_NAME.c.removed_at > now - NICKNAME_LOCK
    return _exists(connection, REMOVED_NAME.c.person_id == guest_id, is_recent)


def last_owner(connection: Connection, username_key: str) -> str | None:
    """The id of the account that last lost this username."""
    found = select(REMOVED_NAME.c.person_id).filter_by(is_username=True, username_key=username_key)
    return connection.scalar(found.order_by(REMOVED_NAME.c.removed_at.desc()).limit(1))


def refresh_keys(connection: Connection) -> None:
    """Works out any keys that a migration, or a change in what looks alike, has left stale."""
    for row in connection.execute(select(REMOVED_NAME)).all():
        keys = _keys(row.name)
        if any(row._mapping[column] != key for column, key in keys.items()):
            connection.execute(update(REMOVED_NAME).filter_by(name=row.name).values(keys))


def _keys(name: str) -> dict[str, str]:
    return {column: key for column, key in name_keys(name).items() if column in REMOVED_NAME.c}


def _barring(account_id: str, username: str) -> ColumnElement[bool]:
    is_own = REMOVED_NAME.c.person_id == account_id
    return (REMOVED_NAME.c.is_username | is_own) & _looks_like(username)


def _looks_like(name: str) -> ColumnElement[bool]:
    same = {column: REMOVED_NAME.c[column] == key for column, key in _keys(name).items()}
    return same["username_key"] | same["look_key"] | same["lower_look_key"]


def _exists(connection: Connection, *conditions: ColumnElement[bool]) -> bool:
    return bool(connection.scalar(select(1).where(*conditions).limit(1)))
