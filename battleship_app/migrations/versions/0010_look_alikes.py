"""The keys by which usernames that look alike are found. The server fills them in at start."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    for column in ("look_key", "lower_look_key"):
        op.add_column("account", sa.Column(column, sa.String))
        op.create_index(f"ix_account_{column}", "account", [column])
