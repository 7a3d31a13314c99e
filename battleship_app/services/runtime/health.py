"""Whether the database and Redis work."""

import asyncio
from datetime import datetime, timedelta

from battleship_app.services.runtime.clock import Clock
from battleship_app.services.runtime.redis import RedisClient
from battleship_app.storage.database import Database, StorageFault
from battleship_app.storage.migrate import rewrite_revision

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

    async def _check_both(self) -> dict[str, str]:
        database, redis = await asyncio.gather(self._check_database(), self._check_redis())
        return {"database": database, "redis": redis}

    async def _check_database(self) -> str:
        """Tries a write, since a locked, full or read-only database still answers a read."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._database.write(rewrite_revision)
        except (StorageFault, TimeoutError):
            return "down"
        return "ok"

    async def _check_redis(self) -> str:
        if self._redis is None:
            return "unused"
        return "ok" if await self._redis.answers() else "down"
