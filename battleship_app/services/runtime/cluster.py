"""The other workers: what this one tells them, and what it does when it loses touch.

Each worker sends a numbered bulletin when it has news, and every second if not.
A gap in the numbers or a long silence is an outage, whatever caused it. So
nothing is ever sent again: after an outage, everyone looks at the database.
"""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import aclosing, suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from battleship_app.services.runtime.bus import Bus
from battleship_app.services.runtime.clock import Clock
from battleship_app.services.runtime.outages import TICK_SECONDS, Outages
from battleship_app.services.runtime.presence import Presence, Stay
from battleship_app.services.runtime.redis import RedisClient
from battleship_app.services.tokens import new_id

REDIS_DOWN_AFTER = timedelta(seconds=3)
"""With no echo of its own bulletins for this long, a worker takes Redis to be down."""
WORKER_LOST_AFTER = timedelta(seconds=10)

log = logging.getLogger(__name__)


class Heartbeat(BaseModel):
    worker: str
    number: int
    up_since: datetime
    topics: set[str] = set()
    stays: dict[str, Stay | None] = {}
    whole: bool = False
    """Whether these are all of its stays, and not just those that changed."""
    asks_for_whole: bool = False
    leaving: bool = False


class _LastHeartbeat(NamedTuple):
    number: int
    at: datetime


class Cluster:
    """With no relay it is a crew of one."""

    def __init__(
        self,
        redis: RedisClient | None,
        bus: Bus,
        presence: Presence,
        outages: Outages,
        clock: Clock,
    ) -> None:
        self._redis = redis
        self._bus = bus
        self._presence = presence
        self._outages = outages
        self._clock = clock
        self._id = new_id()
        self._others: dict[str, _LastHeartbeat] = {}
        self._echo = _LastHeartbeat(0, clock.now())
        self._sent = 0
        self._topics: set[str] = set()
        self._rooms: set[str] = set()
        self._sends_whole = self._wants_whole = True
        self._has_news = asyncio.Event()
        if redis:
            bus.observers.append(self._queue_topics)
            presence.observers.append(self._queue_room)

    @property
    def is_leader(self) -> bool:
        """True of one worker, which does the sweeping. In an outage it may be true of more."""
        return all(self._id < other for other in self._others)

    async def wait_for_heartbeats(self) -> None:
        """Returns once every worker is known to have been up at this moment, or to be out."""
        called = self._clock.now()
        while not self._redis_is_down and any(heard.at < called for heard in self._others.values()):
            await self._clock.sleep(TICK_SECONDS / 4)
        if self._redis_is_down:
            self._outages.report()

    async def run(self) -> None:
        if (redis := self._redis) is None:
            return
        try:
            async with asyncio.TaskGroup() as duties:
                duties.create_task(self._keep_listening(redis))
                duties.create_task(self._keep_sending(redis))
                duties.create_task(self._check_liveness())
        finally:
            await self.announce_exit()

    async def announce_exit(self) -> None:
        if self._redis:
            await self._redis.send(self._heartbeat(leaving=True))

    @property
    def _redis_is_down(self) -> bool:
        return self._redis is not None and self._clock.now() - self._echo.at > REDIS_DOWN_AFTER

    def _queue_topics(self, topics: Iterable[str]) -> None:
        self._topics.update(topics)
        self._has_news.set()

    def _queue_room(self, room: str) -> None:
        self._rooms.add(room)
        self._has_news.set()

    async def _keep_sending(self, redis: RedisClient) -> None:
        while True:
            await self._has_news.wait()
            self._has_news.clear()
            await redis.send(self._heartbeat())

    def _heartbeat(self, *, leaving: bool = False) -> bytes:
        self._sent += 1
        heartbeat = Heartbeat(
            worker=self._id,
            number=self._sent,
            up_since=self._outages.uptime()[0],
            topics=self._topics,
            stays=self._presence.own_stays(None if self._sends_whole else self._rooms),
            whole=self._sends_whole,
            asks_for_whole=self._wants_whole,
            leaving=leaving,
        )
        self._topics, self._rooms = set(), set()
        self._sends_whole = self._wants_whole = False
        return heartbeat.model_dump_json(exclude_defaults=True).encode()

    async def _keep_listening(self, redis: RedisClient) -> None:
        async with aclosing(redis.listen()) as messages:
            async for message in messages:
                with suppress(ValidationError):  # not one of ours
                    self._receive(Heartbeat.model_validate_json(message))

    def _receive(self, heartbeat: Heartbeat) -> None:
        heard, is_echo = (
            _LastHeartbeat(heartbeat.number, self._clock.now()),
            heartbeat.worker == self._id,
        )
        last = self._echo if is_echo else self._others.get(heartbeat.worker)
        if last is None or heartbeat.number > last.number + 1:
            self._outages.report()
            self._wants_whole = True
            self._has_news.set()
        if is_echo:
            self._echo = heard
            return
        self._others[heartbeat.worker] = heard
        self._outages.report(heartbeat.up_since)
        self._presence.learn(heartbeat.worker, heartbeat.stays, whole=heartbeat.whole)
        self._bus.wake(heartbeat.topics)
        if heartbeat.asks_for_whole:
            self._sends_whole = True
            self._has_news.set()
        if heartbeat.leaving:
            self._give_up(heartbeat.worker)

    async def _check_liveness(self) -> None:
        hearing_since = self._clock.now()
        while True:
            now = self._clock.now()
            if self._redis_is_down:  # the others' silence means nothing
                hearing_since = now
                self._outages.report()
            for worker, heard in list(self._others.items()):
                if now - max(heard.at, hearing_since) > WORKER_LOST_AFTER:
                    log.warning("Worker %s has gone silent, so its players count as away.", worker)
                    self._give_up(worker)
            self._has_news.set()
            await self._clock.sleep(TICK_SECONDS)

    def _give_up(self, worker: str) -> None:
        del self._others[worker]
        self._presence.learn(worker, {}, whole=True)
        self._outages.report()
