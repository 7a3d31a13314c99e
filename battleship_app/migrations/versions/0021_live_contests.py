"""Adds a contest's countdown, its closing by itself, its events, and players who share a device."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    for name in ("starts_at", "open_until"):
        op.add_column("contest", sa.Column(name, sa.DateTime(timezone=True), nullable=True))
    op.add_column(
        "entrant",
        sa.Column("awaits_approval", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    for table, last in (("entrant", []), ("hunt", ["number"])):
        op.add_column(table, sa.Column("slot", sa.Integer(), nullable=False, server_default="0"))
        op.drop_index(f"ix_{table}_once", table)
        op.create_index(
            f"ix_{table}_once", table, ["contest_id", "person_id", "slot", *last], unique=True
        )
    op.add_column("hunt", sa.Column("sunk_name", sa.String(), nullable=True))
    op.add_column("hunt", sa.Column("sunk_at_ms", sa.BigInteger(), nullable=True))
