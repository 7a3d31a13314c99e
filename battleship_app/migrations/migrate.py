"""Bringing the database up to date at start."""

import sqlite3
from contextlib import ExitStack, closing

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from filelock import FileLock
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from battleship_app.accounts import account_queries
from battleship_app.core.database import engines
from battleship_app.core.database.data_folder import make_data_folder, make_private, unwritable
from battleship_app.core.database.revision import MIGRATIONS, is_from_newer_release
from battleship_app.core.database.url import SQLITE
from battleship_app.core.settings import Settings
from battleship_app.errors import CannotStart

LOCK_TIMEOUT_SECONDS = 60  # another server may be migrating
ALREADY_PREPARED = "_BATTLESHIP_STORAGE_PREPARED"
"""A variable that `battleship serve` sets for its workers, once it has run `prepare_storage`."""


def prepare_storage(settings: Settings) -> None:
    """Make the data folder and migrate the database. Raises CannotStart."""
    make_data_folder(settings)
    engines.require_notifications(settings.database_url)
    lock = settings.data_dir / "migration.lock"
    with ExitStack() as held:
        try:
            # SQLite ignores its busy timeout when two processes switch a new file to WAL.
            held.enter_context(FileLock(lock))
        except OSError as error:
            raise unwritable(lock, error) from error
        migrate(settings.database_url)


def migrate(url: str, revision: str = "head") -> None:
    """Run the migrations that are due, all or none. Raises CannotStart."""
    is_sqlite = url.startswith(SQLITE)
    engines.require_driver(url)
    if is_sqlite and sqlite3.sqlite_version_info < engines.OLDEST_SQLITE:
        needed = ".".join(map(str, engines.OLDEST_SQLITE))
        raise CannotStart(
            f"Battleship needs SQLite {needed} or newer, and this Python has "
            f"{sqlite3.sqlite_version}: use a newer Python, or PostgreSQL."
        )
    name = f"The database {url.removeprefix(SQLITE)}" if is_sqlite else "The PostgreSQL database"
    make_private(url)
    # Altering an SQLite table drops and remakes it, which foreign keys would turn into deletes.
    engine = engines.open_engine(
        url, writes=True, lock_timeout=LOCK_TIMEOUT_SECONDS, foreign_keys=False
    )
    try:
        with engine.begin() as connection:
            engines.acquire_write_lock(connection)
            _upgrade(connection, revision, name)
        if is_sqlite:
            with closing(engine.raw_connection()) as outside_any_transaction:
                outside_any_transaction.cursor().execute("PRAGMA journal_mode = WAL")
    except (DBAPIError, sqlite3.Error) as error:
        cause = engines.first_line(error).rstrip(".")
        raise CannotStart(f"{name} cannot be used: {cause}.") from error
    finally:
        engine.dispose()


def _upgrade(connection: Connection, revision: str, name: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and is_from_newer_release(current):
        raise CannotStart(
            f"{name} comes from a newer release of Battleship, and was left as it is: "
            "upgrade Battleship to open it."
        )
    command.upgrade(config, revision)
    if revision == "head":
        account_queries.fill_name_keys(connection)
