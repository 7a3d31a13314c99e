"""Whether the database works."""

import asyncio
from datetime import datetime, timedelta

from sqlalchemy import Connection
from sqlmodel import SQLModel

from battleship_app.core.database import engines
from battleship_app.core.database.database import StorageFault
from battleship_app.core.runtime import Runtime, Service

TIMEOUT_SECONDS = 3
GOOD_FOR = timedelta(milliseconds=200)
"""How long a result is reused, since anyone may ask and a check costs a commit."""


class Health(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._last: tuple[datetime, asyncio.Task[bool]] | None = None

    async def is_ok(self) -> bool:
        now = self._clock.now()
        if self._last is None or (self._last[1].done() and now - self._last[0] >= GOOD_FOR):
            self._last = now, asyncio.create_task(self._check())
        return await asyncio.shield(self._last[1])

    def causes(self) -> list[str]:
        """Why it is down, as far as that is known, in words that anyone may read."""
        if self._database.is_corrupt:
            return [engines.DAMAGED]
        if self._database.outage:
            return [self._database.outage]
        return ["the database's notifications do not arrive"] if self._cluster.is_cut_off else []

    async def _check(self) -> bool:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._database.probe()
                await self._database.read(_read_every_table)
        except (StorageFault, TimeoutError):
            return False
        return not (self._database.is_corrupt or self._cluster.is_cut_off)


def _read_every_table(connection: Connection) -> None:
    for table in SQLModel.metadata.tables:
        engines.read_first_row(connection, table)
