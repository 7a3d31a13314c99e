"""The tables of matches, and of the invites, tickets and chat that go with them."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from datetime import datetime

from sqlalchemy import BigInteger, Index, text
from sqlmodel import Field, SQLModel

UNUSED = text("moves = 0")
"""Matches with no move. A query must use this very text, or it will miss the partial index."""
UNSEATED = text("waits_until IS NOT NULL")


class MatchRow(SQLModel, table=True):
    __tablename__ = "match"
    __table_args__ = (
        Index("ix_match_unused", "played_at", sqlite_where=UNUSED, postgresql_where=UNUSED),
        Index("ix_match_waiting", "waits_until", sqlite_where=UNSEATED, postgresql_where=UNSEATED),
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


class MoveRow(SQLModel, table=True):
    __tablename__ = "move"

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    notation: str
    played_at: datetime
    by_clock: bool


class ReviewRow(SQLModel, table=True):
    """The results of one stage of a match's review, as a JSON list."""

    __tablename__ = "review"

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    stage: str = Field(primary_key=True)
    results: str
    cache_number: int | None = Field(default=None, index=True, sa_type=BigInteger)
    """Rises with each row that is only cached. None for one that is kept as long as its match."""


class PlayingRow(SQLModel, table=True):
    """The online match that a person is in. The key allows no second one."""

    __tablename__ = "playing"

    person_id: str = Field(primary_key=True, foreign_key="person.id", ondelete="CASCADE")
    match_id: str = Field(foreign_key="match.id", ondelete="CASCADE", index=True)


class InviteRow(SQLModel, table=True):
    __tablename__ = "invite"

    code: str = Field(primary_key=True)
    person_id: str = Field(foreign_key="person.id", ondelete="CASCADE", index=True)
    host_name: str
    kind: str
    options: str
    by_hand: bool
    rated: bool
    match_id: str | None = None
    expires_at: datetime = Field(index=True)

    short_code: str | None = Field(default=None, index=True, unique=True)


class TicketRow(SQLModel, table=True):
    """A place in a queue. It counts while the account has a tab open there, or else keeps it."""

    __tablename__ = "ticket"

    account_id: str = Field(primary_key=True, foreign_key="account.person_id", ondelete="CASCADE")
    queue: str = Field(primary_key=True)
    guest_id: str
    by_hand: bool
    since: datetime

    kept_until: datetime | None = None
    """Until then, a tab on any page of the site will do."""
    match_id: str | None = None
    """A kept one is set aside while the match that it led to waits."""


class MessageRow(SQLModel, table=True):
    """Chat belongs to a series, so `match_id` is the first match of one.

    `person_id` is the writer's account, even if they took their seat as a guest.
    """

    __tablename__ = "message"

    id: int | None = Field(default=None, primary_key=True)
    match_id: str = Field(foreign_key="match.id", ondelete="CASCADE", index=True)
    person_id: str = Field(foreign_key="person.id", ondelete="CASCADE", index=True)
    seat: int
    text: str
    sent_at: datetime


class MuteRow(SQLModel, table=True):
    """This person has muted the chat of this series."""

    __tablename__ = "mute"

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    person_id: str = Field(
        primary_key=True, foreign_key="person.id", ondelete="CASCADE", index=True
    )
