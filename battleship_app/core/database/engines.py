"""All that differs between SQLite and PostgreSQL: connecting, locking, and classifying errors."""

import sqlite3
from collections.abc import Set
from functools import partial
from importlib.util import find_spec

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, func, select, text
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError

from battleship_app.core.database.url import SQLITE
from battleship_app.errors import CannotStart

OLDEST_SQLITE = (3, 35)  # for RETURNING
NOTIFICATION_TIMEOUT_SECONDS = 4
DAMAGED = "the database is damaged"
NO_ANSWER = "the database is not answering"

_WRITE_LOCK = int.from_bytes(b"warships")  # any number that no other program would choose

_CAUSES: dict[int | str, str] = {
    sqlite3.SQLITE_BUSY: "the database is locked",
    sqlite3.SQLITE_FULL: "the server's disk is full",
    sqlite3.SQLITE_IOERR: "the server's disk is full or failing",
    sqlite3.SQLITE_READONLY: "the database is read-only",
    "55P03": "the database is locked",
    "53100": "the database's disk is full",
    "25006": "the database is read-only",
}
_DEADLOCK = "40P01"
_CORRUPT = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, "XX001", "XX002")
_STILL_WRITING = text(
    "SELECT pid FROM pg_stat_activity WHERE backend_xid IS NOT NULL AND pid <> pg_backend_pid()"
)


def require_driver(url: str) -> None:
    """Raises CannotStart."""
    if not (url.startswith(SQLITE) or find_spec("psycopg")):
        raise CannotStart(
            "PostgreSQL needs its driver: install Battleship with the extra [hosting]."
        )


def require_notifications(url: str) -> None:
    """Raises CannotStart if workers that use this URL could not hear each other."""
    if url.startswith(SQLITE):
        return
    require_driver(url)
    from battleship_app.core.database import postgresql

    if postgresql.loses_notifications(url, NOTIFICATION_TIMEOUT_SECONDS):
        raise CannotStart(
            "PostgreSQL's LISTEN does not work at this address, as behind a pooler such as "
            "PgBouncer in transaction mode: set BATTLESHIP_DATABASE_URL to the direct connection."
        )


def open_engine(
    url: str,
    *,
    writes: bool,
    lock_timeout: float,
    foreign_keys: bool = True,
    answer_timeout: float | None = None,
) -> Engine:
    """An engine whose commits are durable, and which waits `lock_timeout` seconds for a lock.

    It closes a connection to PostgreSQL that leaves a statement unanswered for `answer_timeout`.
    """
    if url.startswith(SQLITE):
        return _sqlite(url, "BEGIN IMMEDIATE" if writes else "BEGIN", lock_timeout, foreign_keys)
    from battleship_app.core.database import postgresql

    return create_engine(
        "postgresql+psycopg://",
        creator=partial(postgresql.connect, url, lock_timeout, answer_timeout),
        isolation_level="READ COMMITTED" if writes else "REPEATABLE READ",
        hide_parameters=True,
    )


def acquire_write_lock(connection: Connection) -> None:
    """Takes the lock that serializes writers across workers. SQLite's BEGIN has done so already."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})")


def continue_numbering(connection: Connection, table: Table) -> None:
    """Moves the id sequence past rows that were inserted with ids. SQLite does so itself."""
    if connection.dialect.name == "postgresql" and (ids := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(f'"{table.name}"', ids.name)
        connection.execute(select(func.setval(sequence, func.max(ids))))


def session_of(connection: Connection) -> int:
    """The id of the connection's PostgreSQL process, or 0 on SQLite. It costs no query."""
    driver = connection.connection.driver_connection
    return driver.info.backend_pid if driver and connection.dialect.name == "postgresql" else 0


def still_writing(connection: Connection, sessions: Set[int]) -> bool:
    """Whether one of these has a transaction open. With SQLite, none has while this one writes."""
    if not sessions or connection.dialect.name != "postgresql":
        return False
    return not sessions.isdisjoint(connection.scalars(_STILL_WRITING).all())


def read_first_row(connection: Connection, table: str) -> None:
    """Reads from the table itself, where SQLite would prefer an index."""
    hint = "NOT INDEXED" if connection.dialect.name == "sqlite" else ""
    connection.exec_driver_sql(f'SELECT 1 FROM "{table}" {hint} LIMIT 1').all()


def is_corruption(error: DBAPIError) -> bool:
    return _code(error) in _CORRUPT


def is_outage(error: BaseException) -> bool:
    """Whether the database is at fault, and not what was asked of it."""
    if isinstance(error, OperationalError | InterfaceError):
        return True
    return isinstance(error, DBAPIError) and (
        error.connection_invalidated or _code(error) in _CAUSES
    )


def is_transient(error: BaseException) -> bool:
    """True for a stale connection or a deadlock, where a second try is likely to work."""
    return isinstance(error, DBAPIError) and (
        error.connection_invalidated or _code(error) == _DEADLOCK
    )


def cause_of(error: DBAPIError) -> str:
    """The cause of the error, in words for a player."""
    if is_corruption(error):
        return DAMAGED
    unreachable = is_outage(error) and not isinstance(error.orig, sqlite3.Error)
    other = NO_ANSWER if unreachable else "the database reported a fault"
    return _CAUSES.get(_code(error), other)


def first_line(error: BaseException) -> str:
    """The first line of the driver's message, for the log. Further lines may quote a row."""
    return " ".join(str(getattr(error, "orig", error)).partition("\n")[0].split())


def _code(error: DBAPIError) -> int | str:
    return getattr(error.orig, "sqlstate", "") or getattr(error.orig, "sqlite_errorcode", 0) & 0xFF


def _sqlite(url: str, begin: str, lock_timeout: float, foreign_keys: bool) -> Engine:
    # Built from parts, so that a ? or a % in the path stays part of the path.
    address = URL.create("sqlite", database=url.removeprefix(SQLITE))
    engine = create_engine(address, connect_args={"timeout": lock_timeout}, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        # Left alone, sqlite3 would run reads and schema changes outside any transaction.
        connection.isolation_level = None
        # Left alone, one text that is not UTF-8 would fail every query that comes across it.
        connection.text_factory = partial(str, encoding="utf-8", errors="replace")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(f"PRAGMA foreign_keys = {foreign_keys:d}")

    @event.listens_for(engine, "begin")
    def open_transaction(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine
