"""Adds limits as rows and the offer of a guest's things, caches odds, and marks practice."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

_FEWEST_CELLS = 10


def upgrade() -> None:
    _add_limits()
    _add_transfers()
    _cache_odds()
    op.add_column(
        "hunt", sa.Column("grading_failed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    # They are worked out again at start, now for names that run both ways too.
    op.execute("UPDATE account SET look_key = NULL")
    op.execute("ALTER TABLE result RENAME COLUMN hinted TO practice")
    _mark_head_starts(op.get_bind())
    _mark_tiny_fleets(op.get_bind())


def _add_limits() -> None:
    op.create_table(
        "attempt",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_attempt")),
    )
    op.create_index(op.f("ix_attempt_key"), "attempt", ["key"])

    op.create_table(
        "known_browser",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"],
            ["account.person_id"],
            name=op.f("fk_known_browser_account_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_known_browser")),
    )
    op.create_index(op.f("ix_known_browser_account_id"), "known_browser", ["account_id"])


def _add_transfers() -> None:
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


def _cache_odds() -> None:
    # They are worked out again when a review is opened.
    op.execute("DELETE FROM review WHERE stage = 'shots'")
    op.add_column("review", sa.Column("cache_number", sa.BigInteger(), nullable=True))
    op.create_index(op.f("ix_review_cache_number"), "review", ["cache_number"])


def _mark_head_starts(connection: sa.Connection) -> None:
    found = sa.text("SELECT id, options FROM match WHERE options LIKE '%headstart%'")
    mark = sa.text("UPDATE result SET practice = TRUE WHERE match_id = :id")
    for match_id, options in connection.execute(found).all():
        with suppress(ValueError, AttributeError):  # a damaged game keeps its result as it is
            if json.loads(options).get("headstart"):
                connection.execute(mark, {"id": match_id})


def _mark_tiny_fleets(connection: sa.Connection) -> None:
    """An own fleet's rules read as `custom 7 xx.xx,xxx`."""
    found = sa.text("SELECT id, rules FROM result WHERE rules LIKE 'custom %'")
    mark = sa.text("UPDATE result SET practice = TRUE WHERE id = :id")
    for result_id, rules in connection.execute(found).all():
        ships = [ship.count("x") for ship in rules.split()[-1].split(",")]
        if sum(cells for cells in ships if cells > 1) < _FEWEST_CELLS:
            connection.execute(mark, {"id": result_id})
