"""Reviews, sharing them, and hints."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for column in (
        sa.Column("hints", sa.Integer, nullable=False, server_default="0"),
        sa.Column("shared", sa.Boolean, nullable=False, server_default=sa.false()),
    ):
        op.add_column("match", column)
    match = sa.ForeignKey("match.id", name="fk_review_match_id", ondelete="CASCADE")
    op.create_table(
        "review",
        sa.Column("match_id", sa.String, match, nullable=False),
        sa.Column("stage", sa.String, nullable=False),
        sa.Column("results", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("match_id", "stage", name="pk_review"),
    )
