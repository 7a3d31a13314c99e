"""The tables of contests and their hunts. A daily fleet is a contest whose id is its date."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from collections.abc import Set
from datetime import datetime

from sqlalchemy import BigInteger, Index, text
from sqlmodel import Field, SQLModel

UNGRADED = text("skill IS NULL")
"""A query must use this very text, or it will miss the partial index."""


class ContestRow(SQLModel, table=True):
    __tablename__ = "contest"

    id: str = Field(primary_key=True)
    """Its code, or a daily fleet's date."""
    is_daily: bool
    name: str
    options: str
    fleets: int
    hours: int
    waits_for_maker: bool
    maker_id: str | None = Field(default=None, foreign_key="person.id", index=True)
    created_at: datetime
    closes_at: datetime | None = Field(default=None, index=True)
    """None until it has started."""
    starts_at: datetime | None = None
    """The end of the countdown, if its maker has started it."""
    open_until: datetime | None = None
    """Once everyone has finished and it is about to close: when it would have closed otherwise."""
    rerun_id: str | None = None
    co_maker_id: str | None = Field(default=None, index=True)
    """The account that a guest maker has transferred it to. Both can run it."""

    def is_run_by(self, people: Set[str]) -> bool:
        return self.maker_id in people or self.co_maker_id in people


class ContestFleetRow(SQLModel, table=True):
    __tablename__ = "contest_fleet"

    contest_id: str = Field(primary_key=True, foreign_key="contest.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    setup: str
    par: float | None = None


class EntrantRow(SQLModel, table=True):
    """A player of a contest. One who was removed keeps the row, so the maker is asked next time."""

    __tablename__ = "entrant"
    __table_args__ = (Index("ix_entrant_once", "contest_id", "person_id", "slot", unique=True),)

    id: str = Field(primary_key=True)
    contest_id: str = Field(foreign_key="contest.id", ondelete="CASCADE")
    person_id: str = Field(foreign_key="person.id", ondelete="CASCADE", index=True)
    nickname: str
    joined_at: datetime
    removed: bool
    slot: int = 0
    """Tells apart the players who share a device, and so a `person_id`."""
    awaits_approval: bool = False


class HuntRow(SQLModel, table=True):
    """One player's one try at one fleet. Its shots are those of its match."""

    __tablename__ = "hunt"
    __table_args__ = (
        Index("ix_hunt_once", "contest_id", "person_id", "slot", "number", unique=True),
        Index("ix_hunt_ungraded", "started_at", sqlite_where=UNGRADED, postgresql_where=UNGRADED),
    )

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    contest_id: str = Field(foreign_key="contest.id")
    person_id: str = Field(foreign_key="person.id", index=True)
    number: int
    started_at: datetime
    streak_until: datetime | None = None
    """For a daily fleet that was begun on its date: finished by then, it counts for a streak."""
    skill: float | None = None
    luck: float | None = None
    in_spread: bool
    grading_failed: bool = False
    """If so, a tie is settled without waiting for its skill."""
    slot: int = 0
    """The entrant's `slot`."""
    sunk_name: str | None = None
    """In a contest: the ship that was sunk last."""
    sunk_at_ms: int | None = Field(default=None, sa_type=BigInteger)
    """A number, since parsing the dates of 1,000 hunts would slow each read of the table."""


class SpreadRow(SQLModel, table=True):
    """How many believable results of a daily fleet took this many shots."""

    __tablename__ = "spread"

    contest_id: str = Field(primary_key=True, foreign_key="contest.id", ondelete="CASCADE")
    shots: int = Field(primary_key=True)
    players: int
