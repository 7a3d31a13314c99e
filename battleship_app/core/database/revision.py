"""The revision of the schema, which is the last migration that was applied."""

from functools import cache

from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from battleship_app.core.settings import PACKAGE

MIGRATIONS = PACKAGE / "migrations"


def rewrite_revision(connection: Connection) -> None:
    """A real write that changes nothing."""
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


def current_revision(connection: Connection) -> str:
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar_one()


@cache
def is_from_newer_release(revision: str) -> bool:
    return all(each.revision != revision for each in ScriptDirectory(MIGRATIONS).walk_revisions())
