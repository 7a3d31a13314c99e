"""Every table, for what works on them all."""

from sqlmodel import SQLModel

from battleship_app.storage.tables import (  # noqa: F401
    contests,
    matches,
    moderation,
    people,
    rate_limits,
    results,
    social,
)

METADATA = SQLModel.metadata
TABLES = METADATA.sorted_tables
"""Each comes after those that it refers to."""
