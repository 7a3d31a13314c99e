"""People, their tabs and their accounts."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from datetime import datetime

from sqlalchemy import Index
from sqlmodel import Field, SQLModel


class PersonRow(SQLModel, table=True):
    """A guest's id is the hash of their cookie, so a copy of the database opens no game."""

    __tablename__ = "person"

    id: str = Field(primary_key=True)
    created_at: datetime


class ScreenRow(SQLModel, table=True):
    """Where one tab is: in a match, or with none, in the lobby."""

    __tablename__ = "screen"

    person_id: str = Field(primary_key=True, foreign_key="person.id", ondelete="CASCADE")
    client_token: str = Field(primary_key=True)
    match_id: str | None = Field(
        default=None, foreign_key="match.id", ondelete="SET NULL", index=True
    )
    arrived_at: datetime = Field(index=True)


class LastActionRow(SQLModel, table=True):
    """The latest action of one page load that has changed the database, or must never do so."""

    __tablename__ = "last_action"

    sender: str = Field(primary_key=True)
    number: int
    leads_to: str
    refusal: str
    started_at: datetime = Field(index=True)
    """The time of the sender's first action."""


class AccountRow(SQLModel, table=True):
    """Each `_key` column holds the normalized form by which a name is compared."""

    __tablename__ = "account"

    person_id: str = Field(primary_key=True, foreign_key="person.id", ondelete="CASCADE")
    username: str
    username_key: str = Field(index=True, unique=True)
    email: str
    email_key: str = Field(index=True, unique=True)
    password_hash: str
    search_key: str
    """The username's key, less its accents."""
    look_key: str | None = Field(default=None, index=True)
    """Not unique, since older accounts may look alike. If null, it is filled in at start."""
    lower_look_key: str | None = Field(default=None, index=True)
    picture: str | None = None
    """The tag of its picture, which changes with the picture."""
    banned: bool = False
    admin: bool = False
    muted_until: datetime | None = None
    removed_name: str | None = None
    """The username that the host last took away."""
    created_at: datetime


class TransferAnswerRow(SQLModel, table=True):
    """When an account last said which of a browser's things are theirs."""

    __tablename__ = "transfer_answer"

    guest_id: str = Field(primary_key=True, foreign_key="person.id", ondelete="CASCADE")
    account_id: str = Field(
        primary_key=True, foreign_key="account.person_id", ondelete="CASCADE", index=True
    )
    answered_at: datetime


class PictureRow(SQLModel, table=True):
    __tablename__ = "picture"

    account_id: str = Field(primary_key=True, foreign_key="account.person_id", ondelete="CASCADE")
    webp: bytes


class SessionRow(SQLModel, table=True):
    """Its id is the hash of the cookie."""

    __tablename__ = "session"

    id: str = Field(primary_key=True)
    account_id: str = Field(foreign_key="account.person_id", ondelete="CASCADE", index=True)
    expires_at: datetime = Field(index=True)


class ResetLinkRow(SQLModel, table=True):
    """Its id is the hash of the token in the link."""

    __tablename__ = "reset_link"

    id: str = Field(primary_key=True)
    account_id: str = Field(foreign_key="account.person_id", ondelete="CASCADE", index=True)
    expires_at: datetime


class ResetMailRow(SQLModel, table=True):
    """A queued mail. Its link is made as it is sent, so no token is ever stored."""

    __tablename__ = "reset_mail"

    account_id: str = Field(primary_key=True, foreign_key="account.person_id", ondelete="CASCADE")
    site: str
    asked_at: datetime
    due_at: datetime


class RatingRow(SQLModel, table=True):
    __tablename__ = "rating"
    __table_args__ = (
        Index("ix_rating_ladder", "ladder", "points", "games", "doubt", "account_id"),
    )

    account_id: str = Field(primary_key=True, foreign_key="account.person_id", ondelete="CASCADE")
    ladder: str = Field(primary_key=True)
    points: float
    doubt: float
    games: int
