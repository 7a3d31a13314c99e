"""The log of what admins did. It has no foreign keys, so it outlasts their accounts."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from datetime import datetime

from sqlmodel import Field, SQLModel


class AdminLogRow(SQLModel, table=True):
    __tablename__ = "admin_log"

    id: int | None = Field(default=None, primary_key=True)
    done_at: datetime
    done_by: str
    what: str
