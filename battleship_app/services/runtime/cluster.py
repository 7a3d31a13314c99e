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
from battleship_app.services.runtime.outages import BEAT_SECONDS, Uptime
from battleship_app.services.runtime.presence import Presence, Stay
from battleship_app.services.runtime.redis import Relay
from battleship_app.services.tokens import new_id

DEAF_AFTER = timedelta(seconds=3)
"""With no echo of its own bulletins for this long, a worker takes Redis to be down."""
LOST_AFTER = timedelta(seconds=10)

log = logging.getLogger(__name__)


class Bulletin(BaseModel):
    worker: str
    number: int
    up_since: datetime
    topics: set[str] = set()
    stays: dict[str, Stay | None] = {}
    whole: bool = False
    """Whether these are all of its stays, and not just those that changed."""
    asks_for_whole: bool = False
    leaving: bool = False


class _Heard(NamedTuple):
    number: int
    at: datetime


class Crew:
    """With no relay it is a crew of one."""

    def __init__(
        self, relay: Relay | None, bus: Bus, presence: Presence, uptime: Uptime, clock: Clock
    ) -> None:
        self._relay = relay
        self._bus = bus
        self._presence = presence
        self._uptime = uptime
        self._clock = clock
        self._id = new_id()
        self._others: dict[str, _Heard] = {}
        self._echo = _Heard(0, clock.now())
        self._sent = 0
        self._topics: set[str] = set()
        self._rooms: set[str] = set()
        self._owes_whole = self._wants_whole = True
        self._has_news = asyncio.Event()
        if relay:
            bus.observers.append(self._pass_on)
            presence.observers.append(self._note_room)

    @property
    def leads(self) -> bool:
        """True of one worker, which does the sweeping. In an outage it may be true of more."""
        return all(self._id < other for other in self._others)

    async def roll_call(self) -> None:
        """Returns once every worker is known to have been up at this moment, or to be out."""
        called = self._clock.now()
        while not self._deaf and any(heard.at < called for heard in self._others.values()):
            await self._clock.sleep(BEAT_SECONDS / 4)
        if self._deaf:
            self._uptime.interrupt()

    async def keep_in_touch(self) -> None:
        if (relay := self._relay) is None:
            return
        try:
            async with asyncio.TaskGroup() as duties:
                duties.create_task(self._keep_listening(relay))
                duties.create_task(self._keep_sending(relay))
                duties.create_task(self._keep_watch())
        finally:
            await self.take_leave()

    async def take_leave(self) -> None:
        if self._relay:
            await self._relay.send(self._bulletin(leaving=True))

    @property
    def _deaf(self) -> bool:
        return self._relay is not None and self._clock.now() - self._echo.at > DEAF_AFTER

    def _pass_on(self, topics: Iterable[str]) -> None:
        self._topics.update(topics)
        self._has_news.set()

    def _note_room(self, room: str) -> None:
        self._rooms.add(room)
        self._has_news.set()

    async def _keep_sending(self, relay: Relay) -> None:
        while True:
            await self._has_news.wait()
            self._has_news.clear()
            await relay.send(self._bulletin())

    def _bulletin(self, *, leaving: bool = False) -> bytes:
        self._sent += 1
        bulletin = Bulletin(
            worker=self._id,
            number=self._sent,
            up_since=self._uptime.span()[0],
            topics=self._topics,
            stays=self._presence.own_stays(None if self._owes_whole else self._rooms),
            whole=self._owes_whole,
            asks_for_whole=self._wants_whole,
            leaving=leaving,
        )
        self._topics, self._rooms = set(), set()
        self._owes_whole = self._wants_whole = False
        return bulletin.model_dump_json(exclude_defaults=True).encode()

    async def _keep_listening(self, relay: Relay) -> None:
        async with aclosing(relay.listen()) as messages:
            async for message in messages:
                with suppress(ValidationError):  # not one of ours
                    self._hear(Bulletin.model_validate_json(message))

    def _hear(self, bulletin: Bulletin) -> None:
        heard, is_echo = _Heard(bulletin.number, self._clock.now()), bulletin.worker == self._id
        last = self._echo if is_echo else self._others.get(bulletin.worker)
        if last is None or bulletin.number > last.number + 1:
            self._uptime.interrupt()
            self._wants_whole = True
            self._has_news.set()
        if is_echo:
            self._echo = heard
            return
        self._others[bulletin.worker] = heard
        self._uptime.interrupt(bulletin.up_since)
        self._presence.learn(bulletin.worker, bulletin.stays, whole=bulletin.whole)
        self._bus.wake(bulletin.topics)
        if bulletin.asks_for_whole:
            self._owes_whole = True
            self._has_news.set()
        if bulletin.leaving:
            self._give_up(bulletin.worker)

    async def _keep_watch(self) -> None:
        hearing_since = self._clock.now()
        while True:
            now = self._clock.now()
            if self._deaf:  # the others' silence means nothing
                hearing_since = now
                self._uptime.interrupt()
            for worker, heard in list(self._others.items()):
                if now - max(heard.at, hearing_since) > LOST_AFTER:
                    log.warning("Worker %s has gone silent, so its players count as away.", worker)
                    self._give_up(worker)
            self._has_news.set()
            await self._clock.sleep(BEAT_SECONDS)

    def _give_up(self, worker: str) -> None:
        del self._others[worker]
        self._presence.learn(worker, {}, whole=True)
        self._uptime.interrupt()
