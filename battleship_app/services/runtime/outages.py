"""Since when every player has been able to move. No clock charges time before that."""

import asyncio
from datetime import datetime, timedelta

from battleship_app.services.runtime.clock import Clock
from battleship_app.services.runtime.presence import Span

TICK_SECONDS = 1
LONGEST_GAP = timedelta(seconds=5)


class Outages:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since = clock.now()
        self._last_beat: datetime | None = None
        self._interrupted = asyncio.Event()

    def uptime(self) -> Span:
        now = self._clock.now()
        if self._last_beat and now - self._last_beat > LONGEST_GAP:  # frozen, or asleep
            self._last_beat = now
            self.report(now)
        return self._since, now

    def report(self, at: datetime | None = None) -> None:
        """There was an outage, here or on another worker, that lasted until now or until `at`."""
        if at is None or at > self._since:
            self._since = max(self._since, at or self._clock.now())
            self._interrupted.set()

    async def wait(self) -> None:
        """Wait for the next one."""
        await self._interrupted.wait()
        self._interrupted.clear()

    async def detect_pauses(self) -> None:
        while True:
            _, self._last_beat = self.uptime()
            await self._clock.sleep(TICK_SECONDS)
