"""The Redis client: one pub/sub channel for all workers, and shared rate limit counters.

Nothing in Redis has to last, and no method raises when it is down.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncGenerator, Awaitable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from redis import RedisError, ResponseError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from battleship_app.services.runtime.clock import Clock
from battleship_app.services.tokens import token_hash

TIMEOUT_SECONDS = 2
RETRY_SECONDS = 0.5
# Each worker receives its own heartbeats, so a quiet channel is a broken one.
LONGEST_QUIET_SECONDS = 5

_FAULTS = (RedisError, OSError)
_LIMITS = "count rate limits"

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
            # With one, redis-py calls asyncio.wait_for, which in Python 3.11 can lose a
            # cancellation. Each call here has its own timeout.
            socket_timeout=None,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 1),  # for a connection from before a restart
        )
        self._spend = self._redis.register_script(_SPEND)
        # Channels are not kept apart by database number, as keys are.
        self._channel = f"battleship:{self._redis.get_connection_kwargs().get('db', 0)}"
        self._down = False
        self._refused: set[str] = set()
        """The uses that Redis answers with an error, as it does a user who lacks the right."""

    @property
    def trouble(self) -> str:
        """What is wrong, if anything. It names no address, so anyone may read it."""
        if self._down:
            return "Redis is out of reach"
        return "; ".join(f"Redis refuses to {use}" for use in sorted(self._refused))

    async def send(self, message: bytes) -> None:
        use = f"publish on the channel {self._channel}"
        await self._ask(use, self._redis.publish(self._channel, message))

    async def listen(self) -> AsyncGenerator[bytes, None]:
        """Yields messages until it is cancelled.

        Those sent while the connection is down are lost.
        """
        use = f"subscribe to the channel {self._channel}"
        while True:
            try:
                async with self._redis.pubsub() as channel:
                    async with asyncio.timeout(TIMEOUT_SECONDS):
                        await channel.subscribe(self._channel)
                    while heard := await _next_message(channel):
                        self._note_success(use)
                        if heard["type"] == "message":
                            yield heard["data"]
            except _FAULTS as fault:
                self._note_fault(use, fault)
                await self._clock.sleep(RETRY_SECONDS)

    async def spend(self, key: str, most: int, period: timedelta, count: bool) -> datetime | None:
        """Counts one use.

        Returns None if it is allowed or Redis is down; else when to try again.
        """
        if self._down:
            return None
        now, entry = self._clock.now(), secrets.token_hex(8) if count else ""
        now_ms, period_ms = round(now.timestamp() * 1000), period // timedelta(milliseconds=1)
        spending = self._spend([_count(key)], [now_ms, period_ms, most, entry])
        oldest = await self._ask(_LIMITS, spending)
        return oldest and now + period + timedelta(milliseconds=float(oldest) - now_ms)

    async def refund(self, key: str) -> None:
        if not self._down:
            await self._ask(_LIMITS, self._redis.zpopmax(_count(key)))

    async def answers(self) -> bool:
        """Whether it does all that is asked of it. A PING would need no right to anything."""
        await self.send(b"")
        await self.spend("health", 1, timedelta(seconds=1), count=False)
        return not self.trouble

    async def close(self) -> None:
        with suppress(*_FAULTS):
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._redis.aclose()

    async def _ask(self, use: str, command: Awaitable[Any]) -> Any:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                answer = await command
        except _FAULTS as fault:
            return self._note_fault(use, fault)
        self._note_success(use)
        return answer

    def _note_success(self, use: str) -> None:
        if self._down or use in self._refused:
            self._down = False
            self._refused.discard(use)
            if not self._refused:
                log.info("Redis works again.")

    def _note_fault(self, use: str, fault: Exception) -> None:
        was_down, self._down = self._down, not isinstance(fault, ResponseError)
        if self._down and not was_down:
            log.warning("Redis is out of reach: %s", str(fault) or "it does not answer")
        elif not self._down and use not in self._refused:
            self._refused.add(use)
            log.warning("Redis refuses to %s: %s", use, fault)


async def _next_message(channel: PubSub) -> dict[str, Any] | None:
    """None if the channel is quiet. The outer timeout covers a reconnection that hangs."""
    async with asyncio.timeout(LONGEST_QUIET_SECONDS + TIMEOUT_SECONDS):
        return await channel.get_message(timeout=LONGEST_QUIET_SECONDS)


def _count(key: str) -> str:
    """The counter's key in Redis. It is hashed, because `key` may hold an email or an address."""
    return f"battleship:limit:{token_hash(key)}"
