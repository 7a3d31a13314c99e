"""Tracks when the last outage ended. No turn clock counts time from before then."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

from battleship_app.core.clock import Clock
from battleship_app.core.database.database import Database, StorageFault
from battleship_app.core.presence import Span

TICK_SECONDS = 1
LONGEST_GAP = timedelta(seconds=5)


class Outages:
    def __init__(self, clock: Clock, database: Database) -> None:
        self._database = database
        self._clock = clock
        self._since = clock.now()
        self._last_tick: datetime | None = None
        self._reported = asyncio.Event()
        database.outage_observers.append(self.report)

    def uptime(self) -> Span:
        now = self._clock.now()
        if self._last_tick and now - self._last_tick > LONGEST_GAP:  # the process was suspended
            self._last_tick = now
            self.report(now)
        if self._database.outage:
            self._since = max(self._since, now)
        return self._since, now

    def report(self, at: datetime | None = None) -> None:
        """Records an outage, on any worker, that lasted until `at`, or by default until now."""
        if at is None or at > self._since:
            self._since = max(self._since, at or self._clock.now())
            self._reported.set()

    def report_change(self) -> None:
        """Makes every watcher read again, as an outage does, but leaves the clocks as they are."""
        self._reported.set()

    async def probe_database(self) -> None:
        """Finds out whether it works now. The answer is reported like that of any other call."""
        with suppress(StorageFault):
            await self._database.probe()

    async def wait(self) -> None:
        """Waits until the next outage or change is reported."""
        await self._reported.wait()
        self._reported.clear()

    async def detect_pauses(self) -> None:
        while True:
            _, self._last_tick = self.uptime()
            await self._clock.sleep(TICK_SECONDS)
