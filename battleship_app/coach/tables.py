"""The table of reviews."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from sqlalchemy import BigInteger
from sqlmodel import Field, SQLModel


class ReviewRow(SQLModel, table=True):
    """The results of one stage of a match's review, as a JSON list."""

    __tablename__ = "review"

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    stage: str = Field(primary_key=True)
    results: str
    cache_number: int | None = Field(default=None, index=True, sa_type=BigInteger)
    """Rises with each row that is only cached. None for one that is kept as long as its match."""
