"""Which match each browser tab is showing, which tells a refresh from a new visit."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from datetime import datetime

from sqlalchemy import Connection, bindparam, insert, select, update
from sqlmodel import Field, SQLModel

from battleship_app.core.database.tables import ensure_person, table


class ScreenRow(SQLModel, table=True):
    """Where one tab is: in a match, or with none, in the lobby."""

    __tablename__ = "screen"

    person_id: str = Field(primary_key=True, foreign_key="person.id", ondelete="CASCADE")
    client_token: str = Field(primary_key=True)
    match_id: str | None = Field(
        default=None, foreign_key="match.id", ondelete="SET NULL", index=True
    )
    arrived_at: datetime = Field(index=True)


SCREEN = table(ScreenRow)

# Built once: these run for every page.
_THE_TAB = SCREEN.c.person_id == bindparam("person"), SCREEN.c.client_token == bindparam("token")
_SCREEN = select(SCREEN).where(*_THE_TAB)
_MOVE_SCREEN = update(SCREEN).where(*_THE_TAB)


def find_screen(connection: Connection, person_id: str, client_token: str) -> ScreenRow | None:
    row = connection.execute(_SCREEN, {"person": person_id, "token": client_token}).first()
    return ScreenRow(**row._mapping) if row else None


def save_screen(connection: Connection, screen: ScreenRow) -> None:
    tab = {"person": screen.person_id, "token": screen.client_token}
    place = {"match_id": screen.match_id, "arrived_at": screen.arrived_at}
    if not connection.execute(_MOVE_SCREEN, tab | place).rowcount:
        ensure_person(connection, screen.person_id, screen.arrived_at)
        connection.execute(insert(SCREEN), screen.model_dump())
