"""Lets the many pages that one change wakes share one read of the database."""

import asyncio
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Generic, TypeVar

from sqlalchemy import Connection

from battleship_app.core.clock import Clock
from battleship_app.core.database.database import Database

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

MOST_IN_A_READ = 500
# Pages get their answers in groups, because drawing them all at once would delay the next shot.
DRAWN_TOGETHER, DRAWING_PAUSE_SECONDS = 20, 0.02


class SharedReads(Generic[Key, Value]):
    """One read runs at a time, and answers everyone who asked while the last one ran.

    Nobody joins a read that has begun, because it may have missed the change that woke them.
    """

    def __init__(
        self,
        database: Database,
        clock: Clock,
        read_many: Callable[[set[Key], Connection], Mapping[Key, Value]],
    ) -> None:
        self._database = database
        self._clock = clock
        self._read_many = read_many
        self._queued: list[tuple[Key, asyncio.Future[Value | None]]] = []
        self._reading: asyncio.Task[None] | None = None

    async def get(self, key: Key) -> Value | None:
        """None if the read found nothing for the key. Raises StorageFault."""
        answer: asyncio.Future[Value | None] = asyncio.get_running_loop().create_future()
        groups_ahead = len(self._queued) // DRAWN_TOGETHER
        self._queued.append((key, answer))
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._answer_queued())
        value = await answer
        if groups_ahead:
            await self._clock.sleep(groups_ahead * DRAWING_PAUSE_SECONDS)
        return value

    async def _answer_queued(self) -> None:
        while self._queued:
            batch, self._queued = self._queued[:MOST_IN_A_READ], self._queued[MOST_IN_A_READ:]
            read = partial(self._read_many, {key for key, _ in batch})
            try:
                found = await self._database.read(read)
            except Exception as error:
                found = error
            for key, answer in batch:
                if answer.cancelled():
                    continue
                if isinstance(found, Exception):
                    answer.set_exception(found)
                else:
                    answer.set_result(found.get(key))
