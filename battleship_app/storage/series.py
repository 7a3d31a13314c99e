"""Queries about a whole series of matches."""

from sqlalchemy import Connection, select

from battleship_app.storage.matches import MATCH


def latest_match(connection: Connection, series_id: str) -> str | None:
    """The id of the one that has no rematch. None if that was deleted."""
    last = MATCH.c.series_id == series_id, MATCH.c.rematch_id.is_(None)
    return connection.scalar(select(MATCH.c.id).where(*last))
