"""Either database, as the service tests need it."""

import asyncio
from contextlib import contextmanager

from sqlalchemy import event
from sqlmodel import SQLModel

from battleship_app.core.database import engines
from battleship_app.core.database.database import Database


class _CompiledStatements(dict):
    """SQLAlchemy's cache, but for all engines: each test has new ones, and compiling is slow.

    A key starts with the engine's own dialect object, for which its name stands here.
    """

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


_COMPILED = _CompiledStatements()


class WatchedDatabase(Database):
    """One that can tell when everybody has finished with it."""

    under_way = 0

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        for engine in (self.reader, self.writer):
            engine.update_execution_options(compiled_cache=_COMPILED)

    async def read(self, work):
        return await self._counted(super().read(work))

    async def write_together(self, work, item, event=""):
        return await self._counted(super().write_together(work, item, event))

    async def settle(self):
        """Until every other task has ended, or waits for something other than the database."""
        loop = asyncio.get_running_loop()
        await asyncio.sleep(0)
        # asyncio has no public way to ask whether it is idle.
        while self.under_way or loop._ready:  # noqa: ASYNC110
            await asyncio.sleep(0.001 if self.under_way else 0)

    async def _counted(self, asking):
        self.under_way += 1
        try:
            return await asking
        finally:
            self.under_way -= 1


def empty(database):
    with database.writer.begin() as connection:
        for table in reversed(SQLModel.metadata.sorted_tables):
            connection.execute(table.delete())


@contextmanager
def locked(database):
    """Nothing can be written meanwhile."""
    with database.writer.begin() as connection:
        engines.acquire_write_lock(connection)
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql("LOCK TABLE match IN EXCLUSIVE MODE")
        yield


def without_fsync(database):
    """For a short deadline, which a busy disk would miss. The tests' PostgreSQL has none either."""
    if database.writer.dialect.name == "sqlite":
        event.listen(
            database.writer, "connect", lambda raw, _: raw.execute("PRAGMA synchronous = OFF")
        )
    return database
