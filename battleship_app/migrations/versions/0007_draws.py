"""A series counts its draws."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "match", sa.Column("earlier_draws", sa.Integer, nullable=False, server_default="0")
    )
