"""Names, clocks, and fleets placed by hand."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for table, column in (
        ("match", sa.Column("name", sa.String, nullable=False, server_default="")),
        ("match", sa.Column("turn_limit", sa.Integer)),
        ("match", sa.Column("seconds_played", sa.Float, nullable=False, server_default="0")),
        ("match", sa.Column("turn_seconds", sa.Float, nullable=False, server_default="0")),
        ("match", sa.Column("counted_to", sa.DateTime(timezone=True))),
        ("seat", sa.Column("name", sa.String, nullable=False, server_default="")),
        ("seat", sa.Column("by_hand", sa.Boolean, nullable=False, server_default=sa.false())),
        ("move", sa.Column("by_clock", sa.Boolean, nullable=False, server_default=sa.false())),
    ):
        op.add_column(table, column)
