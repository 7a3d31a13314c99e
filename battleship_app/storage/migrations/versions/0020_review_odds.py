"""Odds become a cache, and a game with a head start or a tiny fleet counts as practice."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

_FEWEST_CELLS = 10


def upgrade() -> None:
    # They are worked out again when a review is opened.
    op.execute("DELETE FROM review WHERE stage = 'shots'")
    op.add_column("review", sa.Column("cache_number", sa.BigInteger(), nullable=True))
    op.create_index(op.f("ix_review_cache_number"), "review", ["cache_number"])
    op.execute("ALTER TABLE result RENAME COLUMN hinted TO practice")
    connection = op.get_bind()
    _mark_head_starts(connection)
    _mark_tiny_fleets(connection)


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
