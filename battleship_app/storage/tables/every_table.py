"""Every table, for what works on them all."""

from sqlmodel import SQLModel

from battleship_app.storage.tables import contests, matches, moderation, people, results, social  # noqa: F401

METADATA = SQLModel.metadata
TABLES = METADATA.sorted_tables
"""Each comes after those that it refers to."""
