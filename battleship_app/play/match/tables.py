"""The tables of matches, their seats and their moves."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from datetime import datetime

from sqlalchemy import Index, text
from sqlmodel import Field, SQLModel

UNUSED = text("moves = 0")
"""Matches with no move. A query must use this very text, or it will miss the partial index."""
UNSEATED = text("waits_until IS NOT NULL")
OPEN_AT_OWN_PACE = text("due_seat IS NOT NULL")


class MatchRow(SQLModel, table=True):
    __tablename__ = "match"
    __table_args__ = (
        Index("ix_match_unused", "played_at", sqlite_where=UNUSED, postgresql_where=UNUSED),
        Index("ix_match_waiting", "waits_until", sqlite_where=UNSEATED, postgresql_where=UNSEATED),
        Index(
            "ix_match_own_pace",
            "played_at",
            sqlite_where=OPEN_AT_OWN_PACE,
            postgresql_where=OPEN_AT_OWN_PACE,
        ),
    )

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
    rated: bool
    offered_by: int | None = None
    declined: bool
    hints: int
    shared: bool
    earlier_draws: int
    short_games_spent: bool = False
    side_by_side: bool = False
    contest_id: str | None = None
    closes_at: datetime | None = None
    account_id: str | None = None
    waits_until: datetime | None = None
    gone_seat: int | None = None
    due_seat: int | None = None
    """Who is to place or move, in an unfinished online match with no clock. Otherwise None."""


class SeatRow(SQLModel, table=True):
    __tablename__ = "seat"

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    person_id: str | None = Field(default=None, foreign_key="person.id", index=True)
    computer_level: str | None = None
    setup: str
    draft: str | None = None
    earlier_wins: int
    name: str
    by_hand: bool
    ratings: str | None = None
    hits: int | None = None
    """Like `shots`, it is filled in when an online match ends, and at each shot of a hunt."""
    shots: int | None = None
    deleted: bool = False
    """Whether the player has deleted their account."""
    moves_seen: int = 0
    """How many moves the game's page has shown the player, and one more for its end."""
    end_is_unseen: bool = False
    """In an online match, true until its page or the lobby has shown the player how it ended."""


class MoveRow(SQLModel, table=True):
    __tablename__ = "move"

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    notation: str
    played_at: datetime
    by_clock: bool


class PlayingRow(SQLModel, table=True):
    """The live match that a person is in. The key allows no second one."""

    __tablename__ = "playing"

    person_id: str = Field(primary_key=True, foreign_key="person.id", ondelete="CASCADE")
    match_id: str = Field(foreign_key="match.id", ondelete="CASCADE", index=True)
