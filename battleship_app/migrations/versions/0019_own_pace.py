"""Adds online games with no clock, what each player has seen of one, and Web Push."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("match", sa.Column("due_seat", sa.Integer(), nullable=True))
    is_open = sa.text("due_seat IS NOT NULL")
    op.create_index(
        "ix_match_own_pace", "match", ["played_at"], sqlite_where=is_open, postgresql_where=is_open
    )
    op.add_column("seat", sa.Column("moves_seen", sa.Integer(), nullable=False, server_default="0"))
    op.add_column(
        "seat", sa.Column("end_is_unseen", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute(
        "UPDATE seat SET moves_seen = (SELECT moves + 1 FROM match WHERE id = seat.match_id) "
        "WHERE match_id IN (SELECT id FROM match WHERE end_reason IS NOT NULL)"
    )
    # Until now every invite and challenge had a clock.
    for table in ("invite", "request"):
        op.add_column(
            table, sa.Column("clock", sa.Boolean(), nullable=False, server_default=sa.true())
        )
    op.add_column("invite", sa.Column("created_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("ticket", sa.Column("declined_at", sa.DateTime(timezone=True), nullable=True))
    _add_push()


def _add_push() -> None:
    op.create_table(
        "push_subscription",
        sa.Column("guest_id", sa.String(), nullable=False),
        sa.Column("session_id", sa.String(), nullable=True),
        sa.Column("endpoint", sa.String(), nullable=False),
        sa.Column("p256dh", sa.String(), nullable=False),
        sa.Column("auth", sa.String(), nullable=False),
        sa.Column("site_host", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["guest_id"],
            ["person.id"],
            name=op.f("fk_push_subscription_guest_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["session_id"],
            ["session.id"],
            name=op.f("fk_push_subscription_session_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("guest_id", name=op.f("pk_push_subscription")),
    )
    for column in ("session_id", "endpoint"):
        op.create_index(op.f(f"ix_push_subscription_{column}"), "push_subscription", [column])
    op.create_table(
        "push_key",
        sa.Column("id", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("private_key", sa.String(), nullable=False),
        sa.Column("public_key", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_push_key")),
    )
