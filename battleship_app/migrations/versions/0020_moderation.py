"""Keeps every removed name and reported picture, and holds back unwanted requests and messages."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    _add_removed_names()
    op.add_column(
        "account",
        sa.Column("rename_is_unseen", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.create_table(
        "reported_picture",
        sa.Column("tag", sa.String(), nullable=False),
        sa.Column("webp", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("tag", name=op.f("pk_reported_picture")),
    )
    op.add_column("report", sa.Column("picture", sa.String(), nullable=True))
    op.add_column("report", sa.Column("contest_id", sa.String(), nullable=True))
    op.add_column("request", sa.Column("held_until", sa.DateTime(timezone=True), nullable=True))
    op.add_column(
        "message", sa.Column("is_withheld", sa.Boolean(), nullable=False, server_default=sa.false())
    )


def _add_removed_names() -> None:
    keys = "username_key", "look_key", "lower_look_key"
    op.create_table(
        "removed_name",
        sa.Column("person_id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("is_username", sa.Boolean(), nullable=False),
        sa.Column("removed_at", sa.DateTime(timezone=True), nullable=False),
        *(sa.Column(key, sa.String(), nullable=False) for key in keys),
        sa.PrimaryKeyConstraint("person_id", "name", "is_username", name=op.f("pk_removed_name")),
    )
    for key in keys:
        op.create_index(op.f(f"ix_removed_name_{key}"), "removed_name", [key])
    # The keys are worked out at start. When these names were removed is not known.
    op.execute(
        "INSERT INTO removed_name "
        "SELECT person_id, removed_name, TRUE, created_at, '', '', '' "
        "FROM account WHERE removed_name IS NOT NULL"
    )
    op.drop_column("account", "removed_name")
