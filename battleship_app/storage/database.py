"""Transactions, run in threads so that the event loop never waits for the disk."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError, OperationalError

from battleship_app.games.protocol import Refusal

T = TypeVar("T")
Work = Callable[[Connection], T]

LOCK_PATIENCE_SECONDS = 2.0

log = logging.getLogger(__name__)


class StorageFault(Refusal):
    """The database cannot be used just now. Nothing was written."""


def sqlite_engine(url: str, *, begin: str, patience: float, foreign_keys: bool = True) -> Engine:
    """An engine with durable commits, whose transactions open with the statement `begin`."""
    # Built from parts, so that a ? or a % in the path stays part of the path.
    address = URL.create("sqlite", database=url.removeprefix("sqlite:///"))
    engine = create_engine(address, connect_args={"timeout": patience}, hide_parameters=True)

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


class Database:
    """Reads run side by side. Writes queue up, and those that wait together share a commit.

    SQLite has one writer at a time, and most of a small write is the wait for
    the disk. Sharing that wait is what lets many games move at once.
    """

    def __init__(self, url: str, patience: float = LOCK_PATIENCE_SECONDS) -> None:
        self.reader = sqlite_engine(url, begin="BEGIN", patience=patience)
        self.writer = sqlite_engine(url, begin="BEGIN IMMEDIATE", patience=patience)
        self._waiting: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._writing: asyncio.Task[None] | None = None

    async def read(self, work: Work[T]) -> T:
        """Run `work` on one snapshot of the database. Raises StorageFault."""

        def run() -> T:
            with self.reader.begin() as connection:
                return work(connection)

        try:
            return await asyncio.to_thread(run)
        except DBAPIError as error:
            raise _fault("The saved games could not be read", error) from error

    async def write(self, work: Work[T]) -> T:
        """Run `work` all or nothing, and return once it is on disk. Raises StorageFault."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, answer))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_waiting())
        try:
            return await answer
        except DBAPIError as error:
            raise _fault("That could not be saved, so it did not happen", error) from error

    def close(self) -> None:
        self.reader.dispose()
        self.writer.dispose()

    async def _write_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            outcomes = await asyncio.to_thread(self._commit, [work for work, _ in batch])
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    answer.set_exception(outcome)
                else:
                    answer.set_result(outcome)

    def _commit(self, batch: list[Work[Any]]) -> list[Any]:
        """Each work's result, or the exception that undid it."""
        try:
            with self.writer.begin() as connection:
                return [work(connection) for work in batch]
        except Exception as error:
            if len(batch) == 1 or isinstance(error, OperationalError):
                return [error] * len(batch)
        # One of them is at fault, not the database. It must not take the others with it.
        return [self._commit([work])[0] for work in batch]


def _fault(what_failed: str, error: DBAPIError) -> StorageFault:
    log.warning("Database fault: %s", error.orig)
    causes = {
        sqlite3.SQLITE_BUSY: "the database is locked",
        sqlite3.SQLITE_FULL: "the server's disk is full",
        sqlite3.SQLITE_IOERR: "the server's disk is full or failing",
        sqlite3.SQLITE_READONLY: "the database is read-only",
    }
    primary_code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
    cause = causes.get(primary_code, "the database reported a fault")
    return StorageFault(f"{what_failed}: {cause}. Try again in a moment.")
