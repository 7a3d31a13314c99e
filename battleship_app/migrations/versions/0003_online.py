"""Accounts, ratings, invites and chat."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table, column in (
        ("match", sa.Column("rated", sa.Boolean, nullable=False, server_default=sa.false())),
        ("match", sa.Column("offered_by", sa.Integer)),
        ("match", sa.Column("declined", sa.Boolean, nullable=False, server_default=sa.false())),
        ("seat", sa.Column("ratings", sa.String)),
    ):
        op.add_column(table, column)
    _table(
        "account",
        ["person_id"],
        _refers("account", "person"),
        *_texts("username", "email", "password_hash"),
        sa.Column("username_key", sa.String, nullable=False, index=True, unique=True),
        sa.Column("email_key", sa.String, nullable=False, index=True, unique=True),
        _moment("created_at"),
    )
    for name in ("session", "reset_link"):
        _table(name, ["id"], *_texts("id"), _of_account(name, index=True), _moment("expires_at"))
    _table(
        "reset_mail",
        ["account_id"],
        _of_account("reset_mail"),
        *_texts("site"),
        _moment("asked_at"),
        _moment("due_at"),
    )
    _table(
        "rating",
        ["account_id", "ladder"],
        _of_account("rating"),
        *_texts("ladder"),
        sa.Column("points", sa.Float, nullable=False),
        sa.Column("doubt", sa.Float, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
    )
    _table(
        "playing",
        ["person_id"],
        _refers("playing", "person"),
        _refers("playing", "match", index=True),
    )
    _table(
        "invite",
        ["code"],
        *_texts("code", "host_name", "kind", "options"),
        _refers("invite", "person", index=True),
        sa.Column("by_hand", sa.Boolean, nullable=False),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("match_id", sa.String),
        _moment("expires_at"),
    )
    _table(
        "message",
        ["id"],
        sa.Column("id", sa.Integer, nullable=False),
        _refers("message", "match", index=True),
        _refers("message", "person", index=True),
        sa.Column("seat", sa.Integer, nullable=False),
        *_texts("text"),
        _moment("sent_at"),
    )
    _table("mute", ["match_id", "person_id"], _refers("mute", "match"), _refers("mute", "person"))


def _table(name: str, key: list[str], *columns: sa.Column) -> None:
    op.create_table(name, *columns, sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"))


def _texts(*names: str) -> list[sa.Column]:
    return [sa.Column(name, sa.String, nullable=False) for name in names]


def _moment(name: str) -> sa.Column:
    return sa.Column(name, sa.DateTime(timezone=True), nullable=False)


def _refers(table: str, target: str, key: str = "id", index: bool = False) -> sa.Column:
    column = f"{target}_id"
    link = sa.ForeignKey(f"{target}.{key}", name=f"fk_{table}_{column}", ondelete="CASCADE")
    return sa.Column(column, sa.String, link, nullable=False, index=index)


def _of_account(table: str, index: bool = False) -> sa.Column:
    return _refers(table, "account", "person_id", index)
