"""A match at one screen can be played side by side."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column(
        "match", sa.Column("side_by_side", sa.Boolean, nullable=False, server_default=sa.false())
    )
