"""The last action that each page has had applied, so that sending it again does nothing."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "last_action",
        sa.Column("sender", sa.String, primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("leads_to", sa.String, nullable=False),
        sa.Column("refusal", sa.String, nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("ix_last_action_started_at", "last_action", ["started_at"])
