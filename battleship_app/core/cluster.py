"""Shares changes and presence with the other workers, and detects their outages.

A worker that has stayed on the channel has missed no message. Joining it, leaving it and letting a
lease run out are all outages. Nothing is resent: after an outage, every watcher reads the database.
"""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from battleship_app.core.bus import Bus
from battleship_app.core.clock import Clock
from battleship_app.core.database.channel import Channel, ChannelDown, Listener
from battleship_app.core.database.revision import is_from_newer_release
from battleship_app.core.outages import TICK_SECONDS, Outages
from battleship_app.core.presence import Presence, Stay
from battleship_app.core.tokens import new_id
from battleship_app.errors import Refusal

RENEW_EVERY = timedelta(seconds=TICK_SECONDS)
RENEW_ALONE_EVERY = timedelta(seconds=20)
"""Well under a turn, so that a worker which is cut off from the others finds out in time."""
OWN_RENEWAL_LATE_AFTER = timedelta(seconds=3)
WORKER_LOST_AFTER = timedelta(seconds=10)

log = logging.getLogger(__name__)


class Renewal(BaseModel):
    """Renews a worker's lease, and says who is connected to it."""

    sent_at: datetime
    next_at: datetime
    up_since: datetime
    stays: dict[str, Stay | None] = {}
    whole: bool = False
    """True if `stays` lists all of the worker's rooms, and not just those that changed."""
    asks_for_whole: bool = False


class Event(BaseModel):
    """One line of a message on the channel."""

    worker: str
    topics: set[str] = set()
    renewal: Renewal | None = None
    everything_changed: bool = False
    leaving: bool = False


class _Lease(NamedTuple):
    sent_at: datetime
    heard_at: datetime
    """By this worker's clock, which may differ from the sender's."""


class Cluster:
    """With no channel, as on SQLite, the cluster is this worker alone."""

    def __init__(
        self, channel: Channel | None, bus: Bus, presence: Presence, outages: Outages, clock: Clock
    ) -> None:
        self._channel = channel
        self._bus = bus
        self._presence = presence
        self._outages = outages
        self._clock = clock
        self._id = new_id()
        self._others: dict[str, _Lease] = {}
        self._renew_at = clock.now()
        self._own_lease_ends: datetime | None = None
        """None until it first joins."""
        self._topics: set[str] = set()
        self._rooms: set[str] = set()
        self._sends_whole = self._wants_whole = False
        self._should_send = asyncio.Event()
        self.is_cut_off = False
        """True from a failure of the channel until this worker hears its own renewal again."""
        self.schema_is_newer = asyncio.Event()
        """Set when a newer release has migrated the database."""
        if channel:
            bus.observers.append(self._queue_topics)
            presence.observers.append(self._queue_room)

    @property
    def is_leader(self) -> bool:
        """True for the one worker that sweeps. During an outage it may be true for several."""
        return all(self._id < other for other in self._others)

    def event_for(self, topics: Iterable[str]) -> str:
        """What a write sends with its commit, to wake these topics on the other workers."""
        return self._encode(topics=set(topics)) if self._channel else ""

    async def wait_for_leases(self) -> None:
        """Returns once every other worker has renewed its lease since the call, or is given up."""
        if self._others:
            # If the database hangs, this waits, and the renewals that follow report the outage.
            await self._outages.probe_database()
        called = self._clock.now()
        while not self.is_cut_off and any(each.heard_at < called for each in self._others.values()):
            await self._clock.sleep(TICK_SECONDS / 4)
        if self.is_cut_off:
            self._outages.report()

    async def run(self) -> None:
        channel = self._channel
        if channel is None:
            return
        while True:
            try:
                async with channel.listen() as listener, asyncio.TaskGroup() as tasks:
                    self._join()
                    tasks.create_task(self._receive(listener))
                    tasks.create_task(self._send(channel))
                    tasks.create_task(self._check_leases())
            except* ChannelDown as faults:
                if not self.is_cut_off:
                    cause = faults.exceptions[0]
                    log.warning("PostgreSQL's notifications fail, so clocks stand still: %s", cause)
                self.is_cut_off = True
                self._outages.report()
            await self._clock.sleep(TICK_SECONDS)

    async def announce_change(self) -> None:
        """Makes the watchers on every worker read again. Raises a Refusal if it cannot."""
        if self._channel:
            try:
                await self._channel.send(self._encode(everything_changed=True))
            except ChannelDown as fault:
                raise Refusal(
                    f"Running servers could not be told of any change ({fault}): try again."
                ) from fault

    async def close(self) -> None:
        if self._channel:
            if self._own_lease_ends and not self.is_cut_off:
                with suppress(ChannelDown):
                    await self._channel.send(self._encode(leaving=True))
            self._channel.close()

    def _encode(self, **fields: object) -> str:
        event = Event.model_validate({"worker": self._id, **fields})
        return event.model_dump_json(exclude_defaults=True, ensure_ascii=True)

    def _join(self) -> None:
        now = self._clock.now()
        self._outages.report()
        self._own_lease_ends = now + OWN_RENEWAL_LATE_AFTER
        # This worker could not hear the others while it was away, so their leases start afresh.
        self._others = {
            worker: lease._replace(heard_at=now) for worker, lease in self._others.items()
        }
        self._sends_whole = self._wants_whole = True
        self._should_send.set()

    def _queue_topics(self, topics: Iterable[str]) -> None:
        self._topics.update(topics)
        self._should_send.set()

    def _queue_room(self, room: str) -> None:
        self._rooms.add(room)
        self._should_send.set()

    async def _send(self, channel: Channel) -> None:
        while True:
            await self._should_send.wait()
            self._should_send.clear()
            now = self._clock.now()
            self._renew_at = now + (RENEW_EVERY if self._others else RENEW_ALONE_EVERY)
            renewal = Renewal(
                sent_at=now,
                next_at=self._renew_at,
                up_since=self._outages.uptime()[0],
                stays=self._presence.own_stays(None if self._sends_whole else self._rooms),
                whole=self._sends_whole,
                asks_for_whole=self._wants_whole,
            )
            event = self._encode(topics=self._topics, renewal=renewal)
            self._topics, self._rooms = set(), set()
            self._sends_whole = self._wants_whole = False
            if is_from_newer_release(await channel.send(event)):
                self.schema_is_newer.set()

    async def _receive(self, listener: Listener) -> None:
        while True:
            for line in (await listener.receive()).splitlines():
                with suppress(ValidationError):  # sent by some other program
                    self._apply(Event.model_validate_json(line))

    def _apply(self, event: Event) -> None:
        if event.worker == self._id:
            if event.renewal:
                self._renew_own_lease(event.renewal)
            return
        if event.renewal:
            self._renew_lease(event.worker, event.renewal)
        self._bus.wake(event.topics)
        if event.everything_changed:
            self._outages.report_change()
        if event.leaving and event.worker in self._others:
            self._remove_worker(event.worker)

    def _renew_own_lease(self, renewal: Renewal) -> None:
        self._own_lease_ends = renewal.next_at + OWN_RENEWAL_LATE_AFTER
        if self.is_cut_off:
            self.is_cut_off = False
            log.info("PostgreSQL's notifications work again.")

    def _renew_lease(self, worker: str, renewal: Renewal) -> None:
        last = self._others.get(worker)
        self._others[worker] = _Lease(renewal.sent_at, self._clock.now())
        # An older renewal was held up on a connection that hung, and its stays are out of date.
        if last is None or renewal.sent_at < last.sent_at:
            self._outages.report()
            self._wants_whole = True
        self._outages.report(renewal.up_since)
        self._presence.learn(worker, renewal.stays, whole=renewal.whole)
        if renewal.asks_for_whole:
            self._sends_whole = True
        if self._wants_whole or self._sends_whole:
            self._should_send.set()

    async def _check_leases(self) -> None:
        while True:
            await self._clock.sleep(TICK_SECONDS)
            now = self._clock.now()
            if self._own_lease_ends and now > self._own_lease_ends:
                raise ChannelDown("this worker does not hear its own messages")
            for worker, lease in list(self._others.items()):
                if now - lease.heard_at > WORKER_LOST_AFTER:
                    log.warning("Worker %s has gone silent, so its players count as away.", worker)
                    self._remove_worker(worker)
            if self._others or now >= self._renew_at:
                self._should_send.set()

    def _remove_worker(self, worker: str) -> None:
        del self._others[worker]
        self._presence.learn(worker, {}, whole=True)
        self._outages.report()


class CliSignal:
    """On SQLite, lets a command tell the running server that it has changed the database.

    The signal is a file's modification time, so that listening costs no query.
    """

    def __init__(self, data_dir: Path, clock: Clock) -> None:
        self._file = data_dir / "cli-signal"
        self._clock = clock

    def send(self) -> None:
        self._file.unlink(missing_ok=True)  # it may be another user's, such as root's
        self._file.touch()

    async def listen(self, outages: Outages) -> None:
        """After each signal, every watcher reads again."""
        seen = self._modified_at()
        while True:
            await self._clock.sleep(TICK_SECONDS)
            if (modified_at := self._modified_at()) != seen:
                seen = modified_at
                outages.report_change()

    def _modified_at(self) -> int:
        try:
            return self._file.stat().st_mtime_ns
        except OSError:
            return 0
