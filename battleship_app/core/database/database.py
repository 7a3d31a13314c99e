"""Transactions, run in threads so that the event loop never waits for the disk."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from battleship_app.core.database import channel, engines
from battleship_app.core.database.deadlines import Call, Overdue, TimedThreads
from battleship_app.core.database.revision import rewrite_revision
from battleship_app.errors import Refusal

T = TypeVar("T")
Item = TypeVar("Item")
Work = Callable[[Connection], T]
WorkOnMany = Callable[[Connection, list[Item]], list[T]]

LOCK_TIMEOUT_SECONDS = 2.0
DEADLINE_SECONDS = 5.0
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
    event: str
    answer: asyncio.Future[Any]


class Database:
    """Reads run in parallel. Writes are queued, and those that wait together share a commit.

    Most of a small write's time is the wait for the disk, so sharing it lets many games move at
    once. A call with no answer by its deadline is given up. That, or any other fault of the
    database itself, begins an outage, which lasts until a write succeeds.
    """

    def __init__(
        self, url: str, lock_timeout: float = LOCK_TIMEOUT_SECONDS, deadline: float | None = None
    ) -> None:
        deadline = deadline or max(DEADLINE_SECONDS, 2 * lock_timeout)
        # A stuck thread is freed just after its call has been given up, so that it does not retry.
        engine = partial(
            engines.open_engine, url, lock_timeout=lock_timeout, answer_timeout=1.1 * deadline
        )
        self.reader, self.writer = engine(writes=False), engine(writes=True)
        self.outage_observers: list[Callable[[], None]] = []
        """Each is called whenever the database itself fails a call, and when it works again."""
        self.outage = ""
        """While there is one, its cause, in words for a player."""
        self.is_corrupt = False
        """True from the first sign of damage to its files, which does not heal."""
        self._read_threads = TimedThreads(READERS, "read", deadline)
        self._write_thread = TimedThreads(1, "write", deadline)
        self._queued: list[_Write] = []
        self._writing: asyncio.Task[None] | None = None
        self._session = 0
        self._unconfirmed: frozenset[int] = frozenset()
        """The database sessions whose commit got no answer, and may still take effect."""

    async def read(self, work: Work[T]) -> T:
        """Run `work` on one snapshot of the database. Raises StorageFault."""
        try:
            return await self._read_threads.run(call := Call(), self._read, call, work)
        except (DBAPIError, Overdue) as error:
            if _is_outage(error):
                self._begin_outage(error)
            raise self._fault("The saved games could not be read", error) from error

    async def write(self, work: Work[T], event: str = "") -> T:
        """Run `work` in a transaction, and return once it is on disk. Raises StorageFault.

        It holds the write lock of all workers, so what it has just read still holds when it writes.
        If it raises, its changes are undone, and nobody else's. `event` is one line for the other
        workers, and is sent exactly if the changes are committed.
        """
        return await self.write_together(_each, work, event)

    async def write_together(self, work: WorkOnMany[Item, T], item: Item, event: str = "") -> T:
        """Like `write`, but `work` is called once for all the items that are waiting.

        It does not take the write lock, so it must lock the rows that it relies on. It returns a
        result for each item; one that is an exception is raised to that item's caller.
        """
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queued.append(_Write(work, item, event, answer))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_queued())
        try:
            return await answer
        except (DBAPIError, Overdue) as error:
            raise self._fault("That could not be saved, so it did not happen", error) from error

    async def probe(self) -> None:
        """Makes a write that changes nothing, and so can end an outage. Raises StorageFault.

        A locked, full or read-only database would still answer a read.
        """
        sessions = self._unconfirmed

        def write_nothing(connection: Connection) -> bool:
            rewrite_revision(connection)
            # It takes the lock that a move would.
            connection.exec_driver_sql("UPDATE match SET version = 0 WHERE 0 = 1")
            return engines.still_writing(connection, sessions)

        if await self.write(write_nothing):
            self._begin_outage(Overdue("a commit is still under way"))
            raise Unconfirmed
        self._unconfirmed -= sessions
        self._end_outage()

    async def drain(self) -> None:
        """Wait until no write is waiting or under way."""
        while self._writing and not self._writing.done():
            await asyncio.wait([self._writing])

    def close(self) -> None:
        self.reader.dispose()
        self.writer.dispose()

    def _read(self, call: Call, work: Work[T], first_try: bool = True) -> T:
        call.check()
        try:
            with self.reader.begin() as connection:
                return work(connection)
        except DBAPIError as error:
            if first_try and engines.is_transient(error):
                return self._read(call, work, first_try=False)
            raise

    async def _write_queued(self) -> None:
        while self._queued:
            batch = sorted(self._queued, key=_locking_first)
            self._queued = []
            call = Call()
            try:
                outcomes = await self._write_thread.run(call, self._commit, call, batch)
                self._end_outage()
            except Exception as error:
                outcomes = [error] * len(batch)
                if call.committing and (isinstance(error, Overdue) or engines.is_transient(error)):
                    outcomes = [Unconfirmed() for _ in batch]
                    self._unconfirmed |= {self._session}
                if _is_outage(error):
                    self._begin_outage(error)
                    # The queued writes fail too: one may be a timeout that the outage caused.
                    outcomes += [error] * len(self._queued)
                    batch += self._queued
                    self._queued = []
            for write, outcome in zip(batch, outcomes, strict=True):
                if write.answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    write.answer.set_exception(outcome)
                else:
                    write.answer.set_result(outcome)

    def _commit(self, call: Call, batch: list[_Write], first_try: bool = True) -> list[Any]:
        """Returns each write's result, or the exception that undid it."""
        call.check()
        try:
            with self.writer.connect() as connection:
                call.check()
                outcomes = _apply(connection, batch)
                _send_events(connection, batch, outcomes)
                self._session = engines.session_of(connection)
                call.begin_commit()
                connection.commit()
            return outcomes
        except DBAPIError as error:
            if first_try and engines.is_transient(error) and not call.committing:
                return self._commit(call, batch, first_try=False)
            raise

    def _fault(self, what_failed: str, error: DBAPIError | Overdue) -> StorageFault:
        if isinstance(error, DBAPIError) and engines.is_corruption(error):
            if not self.is_corrupt:
                log.error("The database is damaged: %s", engines.first_line(error))
            self.is_corrupt = True
        elif not _is_outage(error):
            log.error("The database refused a statement: %s", engines.first_line(error))
        return StorageFault(f"{what_failed}: {_cause_of(error)}. Try again in a moment.")

    def _begin_outage(self, error: Exception) -> None:
        if not self.outage:
            log.warning("Database fault, so clocks stand still: %s", engines.first_line(error))
        self.outage = _cause_of(error)
        self._tell_observers()

    def _end_outage(self) -> None:
        """It lasts while a commit is in doubt, so that watchers see the result when it ends."""
        if self.outage and not self._unconfirmed:
            self.outage = ""
            log.info("The database works again.")
            self._tell_observers()

    def _tell_observers(self) -> None:
        for observer in self.outage_observers:
            observer()


def _is_outage(error: Exception) -> bool:
    return isinstance(error, Overdue) or engines.is_outage(error)


def _cause_of(error: Exception) -> str:
    return engines.cause_of(error) if isinstance(error, DBAPIError) else engines.NO_ANSWER


def _apply(connection: Connection, batch: list[_Write]) -> list[Any]:
    """Each write's result, or the exception that undid it. Raises the database's own faults."""
    parts: list[tuple[WorkOnMany[Any, Any], list[Any]]] = []
    for work, writes in groupby(batch, lambda write: write.work):
        items = [write.item for write in writes]
        if work is _each:
            engines.acquire_write_lock(connection)
            parts += [(work, [item]) for item in items]
        else:
            parts.append((work, items))
    # A batch of moves alone is the usual one, and needs no savepoint.
    return [each for part in parts for each in _attempt(connection, *part, alone=len(parts) == 1)]


def _attempt(
    connection: Connection, work: WorkOnMany[Any, Any], items: list[Any], alone: bool = False
) -> list[Any]:
    savepoint = None if alone else connection.begin_nested()
    try:
        results = work(connection, items)
    except Exception as error:
        if engines.is_outage(error):
            raise
        (savepoint or connection).rollback()
        if len(items) == 1:
            return [error]
        return [_attempt(connection, work, [item])[0] for item in items]
    if savepoint:
        savepoint.commit()
    return results


def _send_events(connection: Connection, batch: list[_Write], outcomes: list[Any]) -> None:
    events = [
        write.event
        for write, outcome in zip(batch, outcomes, strict=True)
        if write.event and not isinstance(outcome, Exception)
    ]
    if events:
        channel.notify(connection, "\n".join(events))


def _each(connection: Connection, works: list[Work[Any]]) -> list[Any]:
    return [work(connection) for work in works]


def _locking_first(write: _Write) -> bool:
    """Sorts writes that take the write lock first.

    Waiting for it with a row locked could deadlock.
    """
    return write.work is not _each
