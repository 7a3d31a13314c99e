"""Tells watchers that something changed. They find out what from the database."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from battleship_app.services.tabs import Tab


class Bus:
    """A topic names one thing: a match, a person, an invite or a chat."""

    def __init__(self) -> None:
        self._watchers: dict[str, dict[asyncio.Event, Tab]] = {}

    @contextmanager
    def subscribe(self, tab: Tab, *topics: str) -> Iterator[asyncio.Event]:
        """An event that is set on each change. Changes that come in a burst set it once."""
        changed = asyncio.Event()
        for topic in topics:
            self._watchers.setdefault(topic, {})[changed] = tab
        try:
            yield changed
        finally:
            for topic in topics:
                del self._watchers[topic][changed]
                if not self._watchers[topic]:
                    del self._watchers[topic]

    def publish(self, *topics: str, by: Tab | None = None) -> None:
        """Wake the topics' watchers, except those of the tab that made the change and knows."""
        for topic in topics:
            for changed, tab in self._watchers.get(topic, {}).items():
                if tab != by:
                    changed.set()
