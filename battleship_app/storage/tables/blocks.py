"""The table of blocks. Deleting either account deletes the row."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from sqlmodel import Field, SQLModel


class BlockRow(SQLModel, table=True):
    __tablename__ = "block"

    account_id: str = Field(foreign_key="account.person_id", ondelete="CASCADE", primary_key=True)
    blocked_id: str = Field(
        foreign_key="account.person_id", ondelete="CASCADE", primary_key=True, index=True
    )
