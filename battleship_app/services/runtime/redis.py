"""The Redis client: one pub/sub channel for all workers, and shared rate limit counters.

Nothing in Redis has to last, and no method raises when it is down.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncGenerator, Awaitable
from datetime import datetime, timedelta
from typing import Any

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from battleship_app.services.runtime.clock import Clock
from battleship_app.services.tokens import token_hash

TIMEOUT_SECONDS = 2
RETRY_SECONDS = 0.5
# Each worker receives its own heartbeats, so a quiet channel is a broken one.
LONGEST_QUIET_SECONDS = 5

_FAULTS = (RedisError, OSError)

# A sliding window. Returns when the oldest entry was made if it is full, and otherwise nothing.
_SPEND = """
local now, period, most, entry = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - period)
if redis.call('ZCARD', KEYS[1]) >= most then
  return redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2]
end
if entry ~= '' then
  redis.call('ZADD', KEYS[1], now, entry)
  redis.call('PEXPIRE', KEYS[1], period)
end
"""

log = logging.getLogger(__name__)


class RedisClient:
    def __init__(self, url: str, clock: Clock) -> None:
        self._clock = clock
        self._redis = Redis.from_url(
            url,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 1),  # for a connection from before a restart
        )
        self._spend = self._redis.register_script(_SPEND)
        # Channels are not kept apart by database number, as keys are.
        self._channel = f"battleship:{self._redis.get_connection_kwargs().get('db', 0)}"
        self._down = False

    async def send(self, message: bytes) -> None:
        await self._ask(self._redis.publish(self._channel, message))

    async def listen(self) -> AsyncGenerator[bytes, None]:
        """Yields messages until it is cancelled.

        Those sent while the connection is down are lost.
        """
        while True:
            try:
                async with self._redis.pubsub() as channel:
                    await channel.subscribe(self._channel)
                    while heard := await channel.get_message(timeout=LONGEST_QUIET_SECONDS):
                        if heard["type"] == "message":
                            yield heard["data"]
            except _FAULTS as fault:
                self._note(fault)
                await self._clock.sleep(RETRY_SECONDS)

    async def spend(self, key: str, most: int, period: timedelta, count: bool) -> datetime | None:
        """Counts one use.

        Returns None if it is allowed or Redis is down; else when to try again.
        """
        if self._down:
            return None
        now, entry = self._clock.now(), secrets.token_hex(8) if count else ""
        now_ms, period_ms = round(now.timestamp() * 1000), period // timedelta(milliseconds=1)
        oldest = await self._ask(self._spend([_count(key)], [now_ms, period_ms, most, entry]))
        return oldest and now + period + timedelta(milliseconds=float(oldest) - now_ms)

    async def refund(self, key: str) -> None:
        if not self._down:
            await self._ask(self._redis.zpopmax(_count(key)))

    async def answers(self) -> bool:
        return bool(await self._ask(self._redis.execute_command("PING")))

    async def close(self) -> None:
        await self._redis.aclose()

    async def _ask(self, command: Awaitable[Any]) -> Any:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                answer = await command
        except _FAULTS as fault:
            return self._note(fault)
        if self._down:
            self._down = False
            log.info("Redis works again.")
        return answer

    def _note(self, fault: Exception) -> None:
        if not self._down:
            self._down = True
            log.warning("Redis is out of reach: %s", str(fault) or "it does not answer")


def _count(key: str) -> str:
    """The counter's key in Redis. It is hashed, because `key` may hold an email or an address."""
    return f"battleship:limit:{token_hash(key)}"
