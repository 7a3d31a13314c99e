"""The tables that every feature relies on. Migrations make them; a test checks that they agree."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from datetime import datetime

from sqlalchemy import Connection, Table, bindparam, insert, select
from sqlmodel import Field, SQLModel

# SQLite can only alter a constraint that has a name.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(column_0_label)s",
    "uq": "uq_%(table_name)s_%(column_0_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


def table(row: type[SQLModel]) -> Table:
    """The table behind a model, for statements that need no ORM session."""
    return SQLModel.metadata.tables[str(row.__tablename__)]


class PersonRow(SQLModel, table=True):
    """A guest's id is the hash of their cookie, so a copy of the database opens no game."""

    __tablename__ = "person"

    id: str = Field(primary_key=True)
    created_at: datetime


class LastActionRow(SQLModel, table=True):
    """For one page load, the latest action that was applied or was refused for good."""

    __tablename__ = "last_action"

    sender: str = Field(primary_key=True)
    number: int
    leads_to: str
    refusal: str
    started_at: datetime = Field(index=True)
    """The time of the sender's first action."""


class AttemptRow(SQLModel, table=True):
    """One attempt, such as a wrong password, which counts against its key until it expires."""

    __tablename__ = "attempt"

    id: str = Field(primary_key=True)
    key: str = Field(index=True)
    """A hash, because the key may hold an email or an address."""
    expires_at: datetime


PERSON = table(PersonRow)
# Built once: it runs for every page.
_PERSON = select(PERSON.c.id).where(PERSON.c.id == bindparam("person"))


def ensure_person(connection: Connection, person_id: str, now: datetime) -> None:
    """Make sure that the person has a row."""
    if connection.scalar(_PERSON, {"person": person_id}) is None:
        connection.execute(insert(PERSON), {"id": person_id, "created_at": now})
