"""Tells watchers that something changed. They find out what from the database."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from battleship_app.services.tabs import Tab


class Bus:
    """A topic is the id of a match or of a person."""

    def __init__(self) -> None:
        self._watchers: dict[str, dict[asyncio.Event, Tab]] = {}

    @contextmanager
    def subscribe(self, topic: str, tab: Tab) -> Iterator[asyncio.Event]:
        """An event that is set on each change. Changes that come in a burst set it once."""
        changed = asyncio.Event()
        watchers = self._watchers.setdefault(topic, {})
        watchers[changed] = tab
        try:
            yield changed
        finally:
            del watchers[changed]
            if not watchers:
                del self._watchers[topic]

    def publish(self, *topics: str, by: Tab | None = None) -> None:
        """Wake the topics' watchers, except those of the tab that made the change and knows."""
        for topic in topics:
            for changed, tab in self._watchers.get(topic, {}).items():
                if tab != by:
                    changed.set()
