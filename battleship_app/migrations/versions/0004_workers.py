"""A queue that workers share, and indexes that keep sweeping quick."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    owner = sa.ForeignKey("account.person_id", name="fk_ticket_account_id", ondelete="CASCADE")
    op.create_table(
        "ticket",
        sa.Column("account_id", sa.String, owner, nullable=False),
        sa.Column("queue", sa.String, nullable=False),
        sa.Column("guest_id", sa.String, nullable=False),
        sa.Column("by_hand", sa.Boolean, nullable=False),
        sa.Column("since", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("account_id", "queue", name="pk_ticket"),
    )
    unused = sa.text("moves = 0")
    op.create_index(
        "ix_match_unused", "match", ["played_at"], sqlite_where=unused, postgresql_where=unused
    )
    for table, column in ("session", "expires_at"), ("invite", "expires_at"), ("mute", "person_id"):
        op.create_index(f"ix_{table}_{column}", table, [column])
