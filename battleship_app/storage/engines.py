"""All that differs between SQLite and PostgreSQL: connecting, locking, and classifying errors."""

import sqlite3
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError

from battleship_app.settings import SQLITE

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


def open_engine(
    url: str, *, writes: bool, lock_timeout: float, foreign_keys: bool = True
) -> Engine:
    """An engine whose commits are durable, and which waits `lock_timeout` seconds for a lock."""
    if url.startswith(SQLITE):
        return _sqlite(url, "BEGIN IMMEDIATE" if writes else "BEGIN", lock_timeout, foreign_keys)
    return _postgresql(url, "READ COMMITTED" if writes else "REPEATABLE READ", lock_timeout)


def acquire_write_lock(connection: Connection) -> None:
    """Takes the lock that serializes writers across workers. SQLite's BEGIN has done so already."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})")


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
    unreachable = is_outage(error) and not isinstance(error.orig, sqlite3.Error)
    other = "the database is not answering" if unreachable else "the database reported a fault"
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
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(f"PRAGMA foreign_keys = {foreign_keys:d}")

    @event.listens_for(engine, "begin")
    def open_transaction(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


def _postgresql(url: str, isolation: str, lock_timeout: float) -> Engine:
    import psycopg  # an extra

    def connect() -> psycopg.Connection:
        # The URL goes to libpq as it is, so it takes every form and option that psql does.
        return psycopg.connect(
            url,
            client_encoding="utf8",
            connect_timeout=3,
            # A server that goes silent is given up after about ten seconds.
            keepalives_idle=5,
            keepalives_interval=2,
            keepalives_count=3,
            tcp_user_timeout=10_000,
        )

    engine = create_engine(
        "postgresql+psycopg://", creator=connect, isolation_level=isolation, hide_parameters=True
    )

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        connection.execute(f"SET lock_timeout = {max(1, round(lock_timeout * 1000))}")
        # A worker that freezes while it holds the write lock must not block the others for good.
        connection.execute("SET idle_in_transaction_session_timeout = '10s'")
        connection.commit()

    return engine
