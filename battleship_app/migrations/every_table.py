"""Every table, for what works on them all. Importing a module registers its tables."""

# ruff: noqa: F401

from sqlmodel import SQLModel

import battleship_app.accounts.reports.tables
import battleship_app.accounts.tables
import battleship_app.admin.tables
import battleship_app.coach.record.tables
import battleship_app.coach.tables
import battleship_app.contests.tables
import battleship_app.core.database.tables
import battleship_app.online.ratings.tables
import battleship_app.online.tables
import battleship_app.play.match.screens
import battleship_app.play.match.tables
import battleship_app.social.tables

METADATA = SQLModel.metadata
TABLES = METADATA.sorted_tables
"""Each comes after those that it refers to."""
