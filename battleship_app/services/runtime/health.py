"""Whether the database and Redis work."""

import asyncio
from datetime import datetime, timedelta

from sqlalchemy import Connection
from sqlmodel import SQLModel

from battleship_app.services.runtime.clock import Clock
from battleship_app.services.runtime.redis import RedisClient
from battleship_app.storage import engines
from battleship_app.storage.database import Database, StorageFault

TIMEOUT_SECONDS = 3
GOOD_FOR = timedelta(milliseconds=200)
"""How long a result is reused, since anyone may ask and a check costs a commit."""


class Health:
    def __init__(self, database: Database, redis: RedisClient | None, clock: Clock) -> None:
        self._database = database
        self._redis = redis
        self._clock = clock
        self._last: tuple[datetime, asyncio.Task[dict[str, str]]] | None = None

    async def check(self) -> dict[str, str]:
        """The status of the database and of Redis: ok, down, or unused."""
        now = self._clock.now()
        if self._last is None or (self._last[1].done() and now - self._last[0] >= GOOD_FOR):
            self._last = now, asyncio.create_task(self._check_both())
        return await asyncio.shield(self._last[1])

    def causes(self) -> list[str]:
        """Why a part is down, as far as that is known, in words that anyone may read."""
        damaged = self._database.is_corrupt and engines.DAMAGED
        found = damaged or self._database.outage, self._redis and self._redis.trouble
        return [cause for cause in found if cause]

    async def _check_both(self) -> dict[str, str]:
        database, redis = await asyncio.gather(self._check_database(), self._check_redis())
        return {"database": database, "redis": redis}

    async def _check_database(self) -> str:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._database.probe()
                await self._database.read(_read_every_table)
        except (StorageFault, TimeoutError):
            return "down"
        return "down" if self._database.is_corrupt else "ok"

    async def _check_redis(self) -> str:
        if self._redis is None:
            return "unused"
        return "ok" if await self._redis.answers() else "down"


def _read_every_table(connection: Connection) -> None:
    for table in SQLModel.metadata.tables:
        engines.read_first_row(connection, table)
