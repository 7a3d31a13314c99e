"""Since when players have been able to move. An online clock charges no time before that."""

from datetime import datetime, timedelta

from battleship_app.services.clock import Clock
from battleship_app.services.presence import Span

BEAT_SECONDS = 1
LONGEST_GAP = timedelta(seconds=5)


class Uptime:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since = clock.now()
        self._last_beat: datetime | None = None

    def span(self) -> Span:
        now = self._clock.now()
        if self._last_beat and now - self._last_beat > LONGEST_GAP:  # frozen, or asleep
            self._since = self._last_beat = now
        return self._since, now

    def interrupt(self) -> None:
        self._since = self._clock.now()

    async def keep_beating(self) -> None:
        while True:
            _, self._last_beat = self.span()
            await self._clock.sleep(BEAT_SECONDS)
