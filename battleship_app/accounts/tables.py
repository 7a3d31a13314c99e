"""The tables of accounts, and of what belongs to one."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from datetime import datetime

from sqlmodel import Field, SQLModel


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
    rename_is_unseen: bool = False
    """True from when the host changes the username until its owner has read about that."""
    created_at: datetime


class RemovedNameRow(SQLModel, table=True):
    """A name that the host took away. With no foreign key, the row outlasts its owner."""

    __tablename__ = "removed_name"

    person_id: str = Field(primary_key=True)
    name: str = Field(primary_key=True)
    is_username: bool = Field(primary_key=True)
    removed_at: datetime
    username_key: str = Field(index=True)
    look_key: str = Field(index=True)
    lower_look_key: str = Field(index=True)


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


class KnownBrowserRow(SQLModel, table=True):
    """A browser that has given an account's password. Its id is a hash of the two."""

    __tablename__ = "known_browser"

    id: str = Field(primary_key=True)
    account_id: str = Field(foreign_key="account.person_id", ondelete="CASCADE", index=True)
    seen_at: datetime


class BlockRow(SQLModel, table=True):
    """Deleting either account deletes the row."""

    __tablename__ = "block"

    account_id: str = Field(foreign_key="account.person_id", ondelete="CASCADE", primary_key=True)
    blocked_id: str = Field(
        foreign_key="account.person_id", ondelete="CASCADE", primary_key=True, index=True
    )
