"""Friends, their requests and letters, pictures, bans, and accuracy for the record."""

import json
import unicodedata
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for table, column in (
        ("account", sa.Column("search_key", sa.String, nullable=False, server_default="")),
        ("account", sa.Column("picture", sa.String)),
        ("account", sa.Column("banned", sa.Boolean, nullable=False, server_default=sa.false())),
        ("seat", sa.Column("hits", sa.Integer)),
        ("seat", sa.Column("shots", sa.Integer)),
    ):
        op.add_column(table, column)
    op.create_index("ix_rating_ladder", "rating", ["ladder", "points", "doubt", "account_id"])
    _table("picture", {"account_id": False}, sa.Column("webp", sa.LargeBinary, nullable=False))
    _table(
        "friend",
        {"account_id": False, "friend_id": True},
        sa.Column("unread", sa.Integer, nullable=False),
    )
    _table("block", {"account_id": False, "blocked_id": True})
    _table(
        "request",
        {"sender_id": True, "recipient_id": True},
        *(sa.Column(name, sa.String, nullable=False) for name in ("id", "status")),
        *(sa.Column(name, sa.String) for name in ("news_to", "kind", "options", "match_id")),
        sa.Column("by_hand", sa.Boolean, nullable=False),
        sa.Column("sent_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False, index=True),
    )
    _table(
        "letter",
        {"sender_id": False, "recipient_id": True},
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("sent_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("ix_letter_conversation", "letter", ["sender_id", "recipient_id", "id"])
    _fill_search_keys(op.get_bind())
    _fill_accuracy(op.get_bind())


def _table(name: str, accounts: dict[str, bool], *columns: sa.Column) -> None:
    """`accounts` says which columns name one, and whether each has an index."""

    def link(column: str) -> sa.ForeignKey:
        return sa.ForeignKey("account.person_id", name=f"fk_{name}_{column}", ondelete="CASCADE")

    key = ["id"] if any(column.name == "id" for column in columns) else accounts
    op.create_table(
        name,
        *(
            sa.Column(column, sa.String, link(column), nullable=False, index=index)
            for column, index in accounts.items()
        ),
        *columns,
        sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"),
    )


def _fill_search_keys(connection: sa.Connection) -> None:
    filling = sa.text("UPDATE account SET search_key = :bare WHERE username_key = :key")
    for key in connection.scalars(sa.text("SELECT username_key FROM account")).all():
        letters = unicodedata.normalize("NFKD", key)
        bare = "".join(each for each in letters if not unicodedata.combining(each))
        connection.execute(filling, {"key": key, "bare": bare})


def _fill_accuracy(connection: sa.Connection) -> None:
    """By the rules as they stand at this revision, so that it never needs the game's own code."""
    finished_online = sa.text(
        "SELECT match.id, options, first_seat, one.setup, two.setup FROM match"
        " JOIN seat one ON one.match_id = match.id AND one.number = 1"
        " JOIN seat two ON two.match_id = match.id AND two.number = 2"
        " WHERE winner IS NOT NULL AND one.person_id != two.person_id"
    )
    log = sa.text("SELECT notation FROM move WHERE match_id = :id ORDER BY number")
    filling = sa.text(
        "UPDATE seat SET hits = :hits, shots = :shots WHERE match_id = :id AND number = :seat"
    )
    for match_id, options, seat, *fleets in connection.execute(finished_online).all():
        with suppress(ValueError, TypeError, LookupError, AttributeError):  # a damaged game
            two, one = ({c for ship in json.loads(each) for c in ship["cells"]} for each in fleets)
            targets, streak = {1: one, 2: two}, json.loads(options).get("firing") == "streak"
            rows = {each: {"id": match_id, "seat": each, "hits": 0, "shots": 0} for each in targets}
            for move in connection.scalars(log, {"id": match_id}).all():
                hits = len(targets[seat].intersection(move.split()))
                rows[seat]["hits"] += hits
                rows[seat]["shots"] += len(move.split())
                seat = seat if streak and hits else 3 - seat
            connection.execute(filling, list(rows.values()))
