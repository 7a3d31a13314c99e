"""The tables of invites, queue tickets, game chat and push subscriptions."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from datetime import datetime

from sqlmodel import Field, SQLModel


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
    clock: bool
    created_at: datetime | None = None
    """None for one from before migration 0019."""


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
    """It is set aside while the match that it led to waits."""
    declined_at: datetime | None = None
    """Its holder is not called for anyone who was waiting by then."""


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
    is_withheld: bool = False
    """If so only its writer sees it, because the other player had blocked them."""


class MuteRow(SQLModel, table=True):
    """This person has muted the chat of this series."""

    __tablename__ = "mute"

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    person_id: str = Field(
        primary_key=True, foreign_key="person.id", ondelete="CASCADE", index=True
    )


class PushSubscriptionRow(SQLModel, table=True):
    """Where a browser is notified: of its guest's games, and of those of its session's account."""

    __tablename__ = "push_subscription"

    guest_id: str = Field(primary_key=True, foreign_key="person.id", ondelete="CASCADE")
    session_id: str | None = Field(
        default=None, foreign_key="session.id", ondelete="CASCADE", index=True
    )
    endpoint: str = Field(index=True)
    p256dh: str
    auth: str
    site_host: str


class PushKeyRow(SQLModel, table=True):
    """The one pair of keys, in PEM, with which this site signs its pushes."""

    __tablename__ = "push_key"

    id: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    private_key: str
    public_key: str
