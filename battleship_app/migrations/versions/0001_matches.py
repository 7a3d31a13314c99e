"""People, matches, seats, moves and screens."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "person",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_person"),
    )
    op.create_table(
        "match",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("series_id", sa.String, nullable=False, index=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("options", sa.String, nullable=False),
        sa.Column("first_seat", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("boards_shown", sa.Boolean, nullable=False),
        sa.Column("winner", sa.Integer),
        sa.Column("end_reason", sa.String),
        sa.Column("rematch_id", sa.String),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("played_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_match"),
    )
    op.create_table(
        "seat",
        sa.Column("match_id", sa.String, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("person_id", sa.String, index=True),
        sa.Column("computer_level", sa.String),
        sa.Column("setup", sa.String, nullable=False),
        sa.Column("draft", sa.String),
        sa.Column("earlier_wins", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("match_id", "number", name="pk_seat"),
        _refers("seat", "match", ondelete="CASCADE"),
        _refers("seat", "person"),
    )
    op.create_table(
        "move",
        sa.Column("match_id", sa.String, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("notation", sa.String, nullable=False),
        sa.Column("played_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("match_id", "number", name="pk_move"),
        _refers("move", "match", ondelete="CASCADE"),
    )
    op.create_table(
        "screen",
        sa.Column("person_id", sa.String, nullable=False),
        sa.Column("client_token", sa.String, nullable=False),
        sa.Column("match_id", sa.String, index=True),
        sa.Column("arrived_at", sa.DateTime(timezone=True), nullable=False, index=True),
        sa.PrimaryKeyConstraint("person_id", "client_token", name="pk_screen"),
        _refers("screen", "person", ondelete="CASCADE"),
        _refers("screen", "match", ondelete="SET NULL"),
    )


def _refers(table: str, target: str, ondelete: str | None = None) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [f"{target}_id"], [f"{target}.id"], name=f"fk_{table}_{target}_id", ondelete=ondelete
    )
