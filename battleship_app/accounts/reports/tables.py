"""Reports and sign-up links. With no foreign keys, their rows outlast an account or a game."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from datetime import datetime

from sqlmodel import Field, SQLModel


class ReportRow(SQLModel, table=True):
    __tablename__ = "report"

    id: str = Field(primary_key=True)
    reporter_id: str = Field(index=True)
    reporter: str
    """Empty for a guest."""
    subject_id: str
    subject: str
    """The name that the reporter saw."""
    place: str
    message_id: int | None = None
    note: str
    lines: str
    """A copy of the messages around it, as JSON."""
    picture: str | None = None
    """The tag of the subject's picture at that time."""
    contest_id: str | None = None
    """The contest whose name is reported. `subject_id` is then its maker, or empty."""
    sent_at: datetime
    closed_at: datetime | None = Field(default=None, index=True)


class ReportedPictureRow(SQLModel, table=True):
    """A copy, which its owner cannot remove. All reports of one picture share it."""

    __tablename__ = "reported_picture"

    tag: str = Field(primary_key=True)
    webp: bytes


class SignUpLinkRow(SQLModel, table=True):
    """Its id is the hash of the token in the link."""

    __tablename__ = "sign_up_link"

    id: str = Field(primary_key=True)
    made_by: str
    uses_left: int
    expires_at: datetime
