"""Transactions, run in threads so that the event loop never waits for the disk."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from battleship_app.errors import Refusal
from battleship_app.storage import engines

T = TypeVar("T")
Item = TypeVar("Item")
Work = Callable[[Connection], T]
WorkOnMany = Callable[[Connection, list[Item]], list[T]]

LOCK_TIMEOUT_SECONDS = 2.0
READERS = 4

log = logging.getLogger(__name__)


class StorageFault(Refusal):
    """The database cannot be used just now. Nothing was written, unless it is an `Unconfirmed`."""


class Unconfirmed(StorageFault):
    def __init__(self) -> None:
        super().__init__(
            "The database stopped answering while that was being saved. "
            "The page will show whether it happened."
        )


class _Write(NamedTuple):
    work: WorkOnMany[Any, Any]
    item: Any
    answer: asyncio.Future[Any]


class Database:
    """Reads run in parallel. Writes are queued, and those that wait together share a commit.

    Most of a small write's time is the wait for the disk, so sharing it lets many games move at
    once.
    """

    def __init__(self, url: str, lock_timeout: float = LOCK_TIMEOUT_SECONDS) -> None:
        self.reader = engines.open_engine(url, writes=False, lock_timeout=lock_timeout)
        self.writer = engines.open_engine(url, writes=True, lock_timeout=lock_timeout)
        self.outage_observers: list[Callable[[], None]] = []
        """Each is called whenever the database itself fails a read or a write."""
        self._read_threads = ThreadPoolExecutor(READERS, "read")
        self._write_thread = ThreadPoolExecutor(1, "write")
        self._waiting: list[_Write] = []
        self._writing: asyncio.Task[None] | None = None
        self._last_error = ""

    async def read(self, work: Work[T]) -> T:
        """Run `work` on one snapshot of the database. Raises StorageFault."""
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._read_threads, self._read, work)
        except DBAPIError as error:
            raise self._fault("The saved games could not be read", error) from error

    async def write(self, work: Work[T]) -> T:
        """Run `work` in a transaction, and return once it is on disk. Raises StorageFault.

        It holds the write lock of all workers, so what it has just read still holds when it writes.
        """
        return await self.write_together(_each_with_write_lock, work)

    async def write_together(self, work: WorkOnMany[Item, T], item: Item) -> T:
        """Like `write`, but `work` is called once for all the items that are waiting.

        It does not take the write lock, so it must lock the rows that it relies on.
        """
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(work, item, answer))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_waiting())
        try:
            result = await answer
        except DBAPIError as error:
            raise self._fault("That could not be saved, so it did not happen", error) from error
        except Unconfirmed:
            self._report_outage("a commit was not confirmed")
            raise
        if self._last_error:
            self._last_error = ""
            log.info("The database works again.")
        return result

    async def drain(self) -> None:
        """Wait until no write is waiting or under way."""
        while self._writing and not self._writing.done():
            await asyncio.wait([self._writing])

    def close(self) -> None:
        self.reader.dispose()
        self.writer.dispose()

    def _read(self, work: Work[T], first_try: bool = True) -> T:
        try:
            with self.reader.begin() as connection:
                return work(connection)
        except DBAPIError as error:
            if first_try and engines.is_transient(error):
                return self._read(work, first_try=False)
            raise

    async def _write_waiting(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = sorted(self._waiting, key=_locking_first), []
            outcomes = await loop.run_in_executor(self._write_thread, self._commit, batch)
            for write, outcome in zip(batch, outcomes, strict=True):
                if write.answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    write.answer.set_exception(outcome)
                else:
                    write.answer.set_result(outcome)

    def _commit(self, batch: list[_Write], first_try: bool = True) -> list[Any]:
        """Returns each write's result, or the exception that rolled it back."""
        committing = False
        try:
            with self.writer.begin() as connection:
                results = [
                    result
                    for work, writes in groupby(batch, lambda write: write.work)
                    for result in work(connection, [write.item for write in writes])
                ]
                committing = True
            return results
        except Exception as error:
            if engines.is_transient(error) and committing:
                return [Unconfirmed() for _ in batch]
            if engines.is_transient(error) and first_try:
                return self._commit(batch, first_try=False)
            if len(batch) == 1 or engines.is_outage(error):
                return [error] * len(batch)
        # One write failed, not the database. Retry them singly, so that the others succeed.
        return [self._commit([write])[0] for write in batch]

    def _fault(self, what_failed: str, error: DBAPIError) -> StorageFault:
        if engines.is_outage(error):
            self._report_outage(engines.first_line(error))
        else:
            log.error("The database refused a statement: %s", engines.first_line(error))
        return StorageFault(f"{what_failed}: {engines.cause_of(error)}. Try again in a moment.")

    def _report_outage(self, trouble: str) -> None:
        if trouble != self._last_error:
            self._last_error = trouble
            log.warning("Database fault: %s", trouble)
        for observer in self.outage_observers:
            observer()


def _each_with_write_lock(connection: Connection, works: list[Work[Any]]) -> list[Any]:
    engines.acquire_write_lock(connection)
    return [work(connection) for work in works]


def _locking_first(write: _Write) -> bool:
    """Sorts writes that take the write lock first.

    Waiting for it with a row locked could deadlock.
    """
    return write.work is not _each_with_write_lock
