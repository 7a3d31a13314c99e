"""Adds accounts' answers to the offer of a guest's things, and a second maker for a contest."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.create_table(
        "transfer_answer",
        sa.Column("guest_id", sa.String(), nullable=False),
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("answered_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["guest_id"],
            ["person.id"],
            name=op.f("fk_transfer_answer_guest_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["account.person_id"],
            name=op.f("fk_transfer_answer_account_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("guest_id", "account_id", name=op.f("pk_transfer_answer")),
    )
    op.create_index(op.f("ix_transfer_answer_account_id"), "transfer_answer", ["account_id"])
    op.add_column("contest", sa.Column("co_maker_id", sa.String(), nullable=True))
    op.create_index(op.f("ix_contest_co_maker_id"), "contest", ["co_maker_id"])
    # They are worked out again at start, now for names that run both ways too.
    op.execute("UPDATE account SET look_key = NULL")
