"""Messages between two friends."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from battleship_app.storage.tables import table
from battleship_app.storage.tables.social import LetterRow

LETTER = table(LetterRow)


class DirectMessage(NamedTuple):
    id: int
    sender_id: str
    text: str
    sent_at: datetime


def add(connection: Connection, sender: str, recipient: str, text: str, now: datetime) -> None:
    row = {"sender_id": sender, "recipient_id": recipient, "text": text, "sent_at": now}
    connection.execute(insert(LETTER), row)


def between(
    connection: Connection, one: str, other: str, skip: int, most: int
) -> list[DirectMessage]:
    """The newest first."""
    pair = LETTER.c.sender_id.in_((one, other)), LETTER.c.recipient_id.in_((one, other))
    found = select(*LETTER.c[DirectMessage._fields]).where(*pair).order_by(LETTER.c.id.desc())
    return [DirectMessage(*row) for row in connection.execute(found.offset(skip).limit(most))]
