"""The table of ratings."""

# SQLModel types __tablename__ as a descriptor, though a string is what it takes.
# pyright: reportAssignmentType=false

from sqlalchemy import Index
from sqlmodel import Field, SQLModel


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
