"""Bringing the database up to date at start."""

import tempfile
from contextlib import closing
from pathlib import Path
from sqlite3 import Error as SqliteError

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from battleship_app.settings import CannotStart, Settings
from battleship_app.storage.database import sqlite_engine

MIGRATIONS = Path(__file__).with_name("migrations")


def prepare_storage(settings: Settings) -> None:
    """Make the data folder and migrate the database. Raises CannotStart."""
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.data_dir).close()
    except OSError as error:
        raise CannotStart(
            f"The data folder {settings.data_dir} cannot be written to ({error.strerror}): "
            "set BATTLESHIP_DATA_DIR to one that can."
        ) from error
    # SQLite does not wait its turn when two processes switch a new file to WAL.
    with FileLock(settings.data_dir / "migration.lock"):
        migrate(settings.database_url)


def migrate(url: str, revision: str = "head") -> None:
    """Run the migrations that are due, all or none. Raises CannotStart."""
    # Altering an SQLite table drops and remakes it, which foreign keys would turn into deletes.
    engine = sqlite_engine(url, begin="BEGIN", patience=10, foreign_keys=False)
    try:
        with engine.begin() as connection:
            _upgrade(connection, revision)
        with closing(engine.raw_connection()) as outside_any_transaction:
            outside_any_transaction.cursor().execute("PRAGMA journal_mode = WAL")
    except (DBAPIError, SqliteError) as error:
        cause = getattr(error, "orig", error)
        raise CannotStart(f"The database {engine.url.database} cannot be used: {cause}.") from error
    finally:
        engine.dispose()


def _upgrade(connection: Connection, revision: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known:
        raise CannotStart(
            f"The database {connection.engine.url.database} comes from a newer release of "
            "Battleship, and was left as it is: upgrade Battleship to open it."
        )
    command.upgrade(config, revision)
