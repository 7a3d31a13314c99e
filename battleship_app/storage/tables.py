"""The tables. Migrations make them; a test checks that the two agree."""

from datetime import datetime

from sqlalchemy import Table
from sqlmodel import Field, SQLModel

# SQLite can only alter a constraint that has a name.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(column_0_label)s",
    "uq": "uq_%(table_name)s_%(column_0_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


class PersonRow(SQLModel, table=True):
    """A guest's id is the hash of their cookie, so a copy of the database opens no game."""

    __tablename__ = "person"  # pyright: ignore[reportAssignmentType]

    id: str = Field(primary_key=True)
    created_at: datetime


class MatchRow(SQLModel, table=True):
    __tablename__ = "match"  # pyright: ignore[reportAssignmentType]

    id: str = Field(primary_key=True)
    series_id: str = Field(index=True)
    kind: str
    options: str
    first_seat: int
    version: int
    moves: int
    boards_shown: bool
    winner: int | None = None
    end_reason: str | None = None
    rematch_id: str | None = None
    created_at: datetime
    played_at: datetime
    name: str
    turn_limit: int | None = None
    seconds_played: float
    turn_seconds: float
    counted_to: datetime | None = None


class SeatRow(SQLModel, table=True):
    __tablename__ = "seat"  # pyright: ignore[reportAssignmentType]

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    person_id: str | None = Field(default=None, foreign_key="person.id", index=True)
    computer_level: str | None = None
    setup: str
    draft: str | None = None
    earlier_wins: int
    name: str
    by_hand: bool


class MoveRow(SQLModel, table=True):
    __tablename__ = "move"  # pyright: ignore[reportAssignmentType]

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    notation: str
    played_at: datetime
    by_clock: bool


class ScreenRow(SQLModel, table=True):
    """Where one tab is: in a match, or with none, in the lobby."""

    __tablename__ = "screen"  # pyright: ignore[reportAssignmentType]

    person_id: str = Field(primary_key=True, foreign_key="person.id", ondelete="CASCADE")
    client_token: str = Field(primary_key=True)
    match_id: str | None = Field(
        default=None, foreign_key="match.id", ondelete="SET NULL", index=True
    )
    arrived_at: datetime = Field(index=True)


def table(row: type[SQLModel]) -> Table:
    """The table behind a model, for statements that need no ORM session."""
    return SQLModel.metadata.tables[str(row.__tablename__)]
