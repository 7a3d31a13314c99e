"""The chat of an online series, and who has muted it."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from battleship_app.core.database.excerpts import rows_around
from battleship_app.core.database.tables import table
from battleship_app.online.tables import MessageRow, MuteRow

MESSAGE, MUTE = table(MessageRow), table(MuteRow)


class Message(NamedTuple):
    id: int
    seat: int
    text: str


# Built once: these run for every online game's page.
_OF_SERIES = select(*MESSAGE.c[Message._fields]).where(
    MESSAGE.c.match_id == bindparam("series"),
    ~MESSAGE.c.is_withheld | (MESSAGE.c.seat == bindparam("reader")),
)
_NEWEST = _OF_SERIES.order_by(MESSAGE.c.id.desc()).limit(bindparam("most"))
_MUTE = select(MUTE).filter_by(match_id=bindparam("series"), person_id=bindparam("person"))


def add(
    connection: Connection,
    series_id: str,
    person_id: str,
    seat: int,
    text: str,
    now: datetime,
    *,
    is_withheld: bool = False,
) -> None:
    row = {
        "match_id": series_id,
        "person_id": person_id,
        "seat": seat,
        "text": text,
        "sent_at": now,
        "is_withheld": is_withheld,
    }
    connection.execute(insert(MESSAGE), row)


def latest(connection: Connection, series_id: str, reader: int, most: int) -> list[Message]:
    """Those that the seat `reader` may see, oldest first."""
    wanted = {"series": series_id, "reader": int(reader), "most": most}
    newest = connection.execute(_NEWEST, wanted).all()
    return [Message(*row) for row in reversed(newest)]


def around(
    connection: Connection, series_id: str, reader: int, message_id: int, each_side: int
) -> list[Message]:
    messages = _OF_SERIES.params(series=series_id, reader=int(reader))
    return [Message(*row) for row in rows_around(connection, messages, message_id, each_side)]


def is_muted(connection: Connection, series_id: str, person_id: str) -> bool:
    return connection.execute(_MUTE, {"series": series_id, "person": person_id}).first() is not None


def set_muted(connection: Connection, series_id: str, person_id: str, muted: bool) -> None:
    connection.execute(delete(MUTE).filter_by(match_id=series_id, person_id=person_id))
    if muted:
        connection.execute(insert(MUTE), {"match_id": series_id, "person_id": person_id})


def forget(connection: Connection, person_id: str) -> set[str]:
    """Returns the series that have lost a message."""
    theirs = delete(MESSAGE).where(MESSAGE.c.person_id == person_id)
    return set(connection.scalars(theirs.returning(MESSAGE.c.match_id)))
