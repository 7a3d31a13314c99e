"""Every table, for what works on them all. Importing a module registers its tables."""

# ruff: noqa: F401

from sqlmodel import SQLModel

from battleship_app.storage import screens
from battleship_app.storage.tables import (
    PersonRow,
    admin,
    contests,
    matches,
    moderation,
    online,
    people,
    ratings,
    results,
    reviews,
    social,
)

METADATA = SQLModel.metadata
TABLES = METADATA.sorted_tables
"""Each comes after those that it refers to."""
