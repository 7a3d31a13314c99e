"""In-process pub/sub. A topic says only that something changed; watchers then read the database."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from battleship_app.core.caller import Caller
from battleship_app.core.clock import Clock

# Waking everyone at once would put thousands of reads ahead of the next move.
WOKEN_TOGETHER = 40
WAKING_PAUSE_SECONDS = 0.1


class Watch:
    def __init__(self, tab: Caller | None) -> None:
        self.tab = tab
        self._woken = asyncio.Event()
        self._news: Any = None

    async def change(self) -> Any:
        """Waits for a change; several count as one.

        Returns the latest `news` if every change carried some, and otherwise None.
        """
        await self._woken.wait()
        self._woken.clear()
        news, self._news = self._news, None
        return news

    async def change_by(self, moment: datetime | None, clock: Clock) -> None:
        """Waits for a change, but no longer than until `moment`, if there is one."""

        async def wake_then(due: datetime) -> None:
            await clock.sleep((due - clock.now()).total_seconds())
            self.wake()

        alarm = asyncio.create_task(wake_then(moment)) if moment else None
        try:
            await self.change()
        finally:
            if alarm:
                alarm.cancel()

    def take_change(self) -> bool:
        """Whether there has been a change since the last call. It does not wait."""
        changed = self._woken.is_set()
        self._woken.clear()
        return changed

    def wake(self, news: Any = None) -> None:
        if self._news or not self._woken.is_set():
            self._news = news
        self._woken.set()


class Bus:
    """A topic names one thing: a match, a person, an invite or a chat."""

    def __init__(self) -> None:
        self._watches: dict[str, dict[Watch, None]] = {}
        self.observers: list[Callable[[Iterable[str]], None]] = []
        """Callbacks that get the topics which this worker publishes."""

    @contextmanager
    def subscribe(self, *topics: str, tab: Caller | None = None) -> Iterator[Watch]:
        """With a `tab`, the watch is not woken by changes that this tab itself makes."""
        watch = Watch(tab)
        for topic in topics:
            self._watches.setdefault(topic, {})[watch] = None
        try:
            yield watch
        finally:
            for topic in topics:
                del self._watches[topic][watch]
                if not self._watches[topic]:
                    del self._watches[topic]

    def publish(self, *topics: str, by: Caller | None = None) -> None:
        """Wakes watchers on every worker."""
        self.wake(topics, by)
        for observer in self.observers:
            observer(topics)

    def wake(self, topics: Iterable[str], by: Caller | None = None, news: Any = None) -> None:
        """Wakes the watchers on this worker alone. `news` saves them a read."""
        for topic in topics:
            for watch in self._watches.get(topic, ()):
                if by is None or watch.tab != by:
                    watch.wake(news)

    async def wake_all(self, clock: Clock) -> None:
        """Wakes every watcher, in batches, after an outage that may have hidden changes."""
        watches = {watch: None for each in self._watches.values() for watch in each}
        for count, watch in enumerate(watches, start=1):
            watch.wake()
            if count % WOKEN_TOGETHER == 0:
                await clock.sleep(WAKING_PAUSE_SECONDS)
