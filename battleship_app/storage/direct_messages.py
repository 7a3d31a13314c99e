"""Messages between two friends."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, insert, select

from battleship_app.storage.excerpts import rows_around
from battleship_app.storage.tables import table
from battleship_app.storage.tables.social import DirectMessageRow

DIRECT_MESSAGE = table(DirectMessageRow)


class DirectMessage(NamedTuple):
    id: int
    sender_id: str
    text: str
    sent_at: datetime


def add(connection: Connection, sender: str, recipient: str, text: str, now: datetime) -> None:
    row = {"sender_id": sender, "recipient_id": recipient, "text": text, "sent_at": now}
    connection.execute(insert(DIRECT_MESSAGE), row)


def between(
    connection: Connection, one: str, other: str, skip: int, most: int
) -> list[DirectMessage]:
    """The newest first."""
    found = _between(one, other).order_by(DIRECT_MESSAGE.c.id.desc())
    return [DirectMessage(*row) for row in connection.execute(found.offset(skip).limit(most))]


def around(
    connection: Connection, one: str, other: str, message_id: int, each_side: int
) -> list[DirectMessage]:
    rows = rows_around(connection, _between(one, other), message_id, each_side)
    return [DirectMessage(*row) for row in rows]


def _between(one: str, other: str) -> Select[*tuple[Any, ...]]:
    pair = (
        DIRECT_MESSAGE.c.sender_id.in_((one, other)),
        DIRECT_MESSAGE.c.recipient_id.in_((one, other)),
    )
    return select(*DIRECT_MESSAGE.c[DirectMessage._fields]).where(*pair)
