"""Tells watchers that something changed. They find out what from the database."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from battleship_app.services.caller import Caller
from battleship_app.services.runtime.clock import Clock

# Waking everyone at once would put thousands of reads ahead of the next move.
WOKEN_TOGETHER, WAKING_PAUSE_SECONDS = 40, 0.1


class Watch:
    def __init__(self, tab: Caller | None) -> None:
        self.tab = tab
        self._woken = asyncio.Event()
        self._news: Any = None

    async def change(self) -> Any:
        """Wait for one; a burst counts once. Returns the latest news, if every change had some."""
        await self._woken.wait()
        self._woken.clear()
        news, self._news = self._news, None
        return news

    def wake(self, news: Any = None) -> None:
        if self._news or not self._woken.is_set():
            self._news = news
        self._woken.set()


class Bus:
    """A topic names one thing: a match, a person, an invite or a chat."""

    def __init__(self) -> None:
        self._watches: dict[str, dict[Watch, None]] = {}
        self.observers: list[Callable[[Iterable[str]], None]] = []
        """Each is told the topics that this worker publishes."""

    @contextmanager
    def subscribe(self, *topics: str, tab: Caller | None = None) -> Iterator[Watch]:
        """A watch for a `tab` sleeps through the changes that the tab itself makes."""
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

    def publish(self, *topics: str, by: Caller | None = None, news: Any = None) -> None:
        """To every worker. `news` saves this one's watchers a read, and never leaves it."""
        self.wake(topics, by, news)
        for observer in self.observers:
            observer(topics)

    def wake(self, topics: Iterable[str], by: Caller | None = None, news: Any = None) -> None:
        """On this worker alone."""
        for topic in topics:
            for watch in self._watches.get(topic, ()):
                if by is None or watch.tab != by:
                    watch.wake(news)

    async def wake_all(self, clock: Clock) -> None:
        """For when changes may have gone untold."""
        watches = {watch: None for each in self._watches.values() for watch in each}
        for count, watch in enumerate(watches, start=1):
            watch.wake()
            if count % WOKEN_TOGETHER == 0:
                await clock.sleep(WAKING_PAUSE_SECONDS)
