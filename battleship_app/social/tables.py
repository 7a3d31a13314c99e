"""The tables that relate two accounts. Deleting either account deletes their rows."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from datetime import datetime
from typing import Any

from sqlalchemy import Index
from sqlmodel import Field, SQLModel


def _account(**options: Any) -> Any:
    return Field(foreign_key="account.person_id", ondelete="CASCADE", **options)


class FriendRow(SQLModel, table=True):
    """A friendship is two of these, one each way."""

    __tablename__ = "friend"

    account_id: str = _account(primary_key=True)
    friend_id: str = _account(primary_key=True, index=True)
    unread: int
    """How many of the friend's messages the account has not read."""


class RequestRow(SQLModel, table=True):
    """A friend request, or if it has a `kind` of game, a challenge."""

    __tablename__ = "request"

    id: str = Field(primary_key=True)
    sender_id: str = _account(index=True)
    recipient_id: str = _account(index=True)
    status: str
    news_to: str | None = None
    """The sender or the recipient, whichever has yet to see the current status."""
    sent_at: datetime
    expires_at: datetime = Field(index=True)
    kind: str | None = None
    options: str | None = None
    by_hand: bool = False
    match_id: str | None = None
    clock: bool = False
    held_until: datetime | None = None
    """Set when a friend request is declined. Until then, the recipient sees no further one."""


class DirectMessageRow(SQLModel, table=True):
    """A message from one friend to another."""

    __tablename__ = "letter"
    __table_args__ = (Index("ix_letter_conversation", "sender_id", "recipient_id", "id"),)

    id: int | None = Field(default=None, primary_key=True)
    sender_id: str = _account()
    recipient_id: str = _account(index=True)
    text: str
    sent_at: datetime
