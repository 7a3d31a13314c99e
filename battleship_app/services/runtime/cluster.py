"""Exchanges heartbeats and events with other workers over Redis, and detects outages.

Each worker sends a numbered heartbeat when it has events, and otherwise every second. A gap in the
numbers or a long silence is an outage, whatever caused it. Nothing is resent: after an outage,
every watcher reads the database.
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
"""A worker that receives none of its own heartbeats for this long takes Redis to be down."""
WORKER_LOST_AFTER = timedelta(seconds=10)

_CHANGED = b"changed"
"""What a command sends. A heartbeat would make it a new worker, and so count as an outage."""

log = logging.getLogger(__name__)


class Heartbeat(BaseModel):
    worker: str
    number: int
    up_since: datetime
    topics: set[str] = set()
    stays: dict[str, Stay | None] = {}
    whole: bool = False
    """True if `stays` lists all of the worker's rooms, and not just those that changed."""
    asks_for_whole: bool = False
    leaving: bool = False


class _LastHeartbeat(NamedTuple):
    number: int
    at: datetime


class Cluster:
    """Without Redis, the cluster is this worker alone."""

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
        self._should_send = asyncio.Event()
        if redis:
            bus.observers.append(self._queue_topics)
            presence.observers.append(self._queue_room)

    @property
    def is_leader(self) -> bool:
        """True for the one worker that sweeps. During an outage it may be true for several."""
        return all(self._id < other for other in self._others)

    async def wait_for_heartbeats(self) -> None:
        """Returns once every other worker has sent a heartbeat since the call, or is given up."""
        if self._others:  # if the database hangs, their heartbeats from after that will say so
            await self._outages.probe_database()
        called = self._clock.now()
        while not self._redis_is_down and any(heard.at < called for heard in self._others.values()):
            await self._clock.sleep(TICK_SECONDS / 4)
        if self._redis_is_down:
            self._outages.report()

    async def run(self) -> None:
        if (redis := self._redis) is None:
            return
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._listen(redis))
                tasks.create_task(self._send(redis))
                tasks.create_task(self._check_liveness())
        finally:
            await self.announce_exit()

    async def announce_exit(self) -> None:
        if self._redis:
            await self._redis.send(self._heartbeat(leaving=True))

    async def announce_change(self) -> None:
        """Makes the watchers on every worker read again."""
        if self._redis:
            await self._redis.send(_CHANGED)

    @property
    def _redis_is_down(self) -> bool:
        return self._redis is not None and self._clock.now() - self._echo.at > REDIS_DOWN_AFTER

    def _queue_topics(self, topics: Iterable[str]) -> None:
        self._topics.update(topics)
        self._should_send.set()

    def _queue_room(self, room: str) -> None:
        self._rooms.add(room)
        self._should_send.set()

    async def _send(self, redis: RedisClient) -> None:
        while True:
            await self._should_send.wait()
            self._should_send.clear()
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

    async def _listen(self, redis: RedisClient) -> None:
        async with aclosing(redis.listen()) as messages:
            async for message in messages:
                if message == _CHANGED:
                    self._outages.report_change()
                with suppress(ValidationError):  # not a heartbeat
                    self._receive(Heartbeat.model_validate_json(message))

    def _receive(self, heartbeat: Heartbeat) -> None:
        heard, is_echo = (
            _LastHeartbeat(heartbeat.number, self._clock.now()),
            heartbeat.worker == self._id,
        )
        last = self._echo if is_echo else self._others.get(heartbeat.worker)
        if last and heartbeat.number <= last.number:  # it was held up in a Redis that hung
            return
        if last is None or heartbeat.number > last.number + 1 or self._redis_is_down:
            self._outages.report()
            self._wants_whole = True
            self._should_send.set()
        if is_echo:
            self._echo = heard
            return
        self._others[heartbeat.worker] = heard
        self._outages.report(heartbeat.up_since)
        self._presence.learn(heartbeat.worker, heartbeat.stays, whole=heartbeat.whole)
        self._bus.wake(heartbeat.topics)
        if heartbeat.asks_for_whole:
            self._sends_whole = True
            self._should_send.set()
        if heartbeat.leaving:
            self._remove_worker(heartbeat.worker)

    async def _check_liveness(self) -> None:
        hearing_since = self._clock.now()
        while True:
            now = self._clock.now()
            if self._redis_is_down:  # so the others' silence says nothing about them
                hearing_since = now
                self._outages.report()
            for worker, heard in list(self._others.items()):
                if now - max(heard.at, hearing_since) > WORKER_LOST_AFTER:
                    log.warning("Worker %s has gone silent, so its players count as away.", worker)
                    self._remove_worker(worker)
            self._should_send.set()
            await self._clock.sleep(TICK_SECONDS)

    def _remove_worker(self, worker: str) -> None:
        del self._others[worker]
        self._presence.learn(worker, {}, whole=True)
        self._outages.report()
