"""The table behind players' records."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from datetime import datetime

from sqlalchemy import Index
from sqlmodel import Field, SQLModel


class ResultRow(SQLModel, table=True):
    """How one game ended for one person. It outlives its match, and ids rise with time."""

    __tablename__ = "result"
    __table_args__ = (Index("ix_result_once", "match_id", "seat", unique=True),)

    id: int | None = Field(default=None, primary_key=True)
    person_id: str = Field(foreign_key="person.id", ondelete="CASCADE", index=True)
    match_id: str
    seat: int
    kind: str
    rules: str
    """The name of the rule set's ladder."""
    opponent: str
    """The computer's level, `online` or `hunt`."""
    won: bool | None = None
    """None for a draw."""
    shots: int | None = None
    """How many they needed to sink the whole fleet. None if they did not sink it."""
    practice: bool
    """It had hints, or rules under which a win says little."""
    ended_at: datetime
    graded: bool = False
    skill: float | None = None
    mistakes: str = ""
    """The kind of each mistake, separated by commas."""
