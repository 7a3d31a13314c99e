"""The counts of the limits that guard a secret."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from datetime import datetime

from sqlmodel import Field, SQLModel


class AttemptRow(SQLModel, table=True):
    """One attempt, such as a wrong password, which counts against its key until it expires."""

    __tablename__ = "attempt"

    id: str = Field(primary_key=True)
    key: str = Field(index=True)
    """A hash, because the key may hold an email or an address."""
    expires_at: datetime


class KnownBrowserRow(SQLModel, table=True):
    """A browser that has given an account's password. Its id is a hash of the two."""

    __tablename__ = "known_browser"

    id: str = Field(primary_key=True)
    account_id: str = Field(foreign_key="account.person_id", ondelete="CASCADE", index=True)
    seen_at: datetime
