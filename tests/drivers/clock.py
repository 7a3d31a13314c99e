"""Time that passes only when a test says so."""

import asyncio
from datetime import UTC, datetime, timedelta

from battleship_app.core.clock import Clock
from battleship_app.core.process_pool import ProcessPool


class SetClock(Clock):
    def __init__(self):
        self._now = datetime(2030, 1, 1, tzinfo=UTC)
        self._sleepers = {}
        self.sleeping_tasks = set()

    def now(self):
        return self._now

    async def sleep(self, seconds):
        alarm = asyncio.Event()
        self._sleepers[alarm] = self._now + timedelta(seconds=seconds)
        self.sleeping_tasks.add(task := asyncio.current_task())
        try:
            await alarm.wait()
        finally:
            self.sleeping_tasks.discard(task)
            del self._sleepers[alarm]

    def advance(self, **span):
        self._now += timedelta(**span)
        for alarm, due in self._sleepers.items():
            if due <= self._now:
                alarm.set()

    def forget_sleepers(self):
        """They never wake, as if their process had been killed."""
        self._sleepers = dict.fromkeys(self._sleepers, datetime.max.replace(tzinfo=UTC))

    async def pass_time(self, seconds, database):
        """Advance, with all work that was started or woken run until it ends or sleeps again."""
        await database.settle()
        self.advance(seconds=seconds)
        await database.settle()


class InlineProcessPool(ProcessPool):
    def __init__(self):
        super().__init__()
        self.asked = []

    async def _run(self, kind, work, *arguments):
        self.asked.append(arguments)
        return work(*arguments)
