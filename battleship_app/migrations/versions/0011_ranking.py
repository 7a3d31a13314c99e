"""Players are ranked by their number of games, and a match knows if a short one is rated."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.drop_index("ix_rating_ladder", "rating")
    op.create_index(
        "ix_rating_ladder", "rating", ["ladder", "points", "games", "doubt", "account_id"]
    )
    op.add_column(
        "match",
        sa.Column("short_games_spent", sa.Boolean, nullable=False, server_default=sa.false()),
    )
