"""Who is waiting in a queue, for the lobby and the queue's page."""

import asyncio
from collections.abc import AsyncGenerator
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.accounts import block_queries
from battleship_app.accounts.profile_queries import PublicProfile
from battleship_app.accounts.public_names import PublicNames
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.presence import topic
from battleship_app.core.runtime import Runtime, Service
from battleship_app.online.queue import ticket_queries as stored
from battleship_app.online.queue.queue import is_held
from battleship_app.online.queue.ticket_queries import Place

MOST_LISTED = 10

_Snapshot = tuple[list[Place], set[frozenset[str]]]
"""The places that may be held, and their holders' blocks."""


class QueuedPlayer(NamedTuple):
    player: PublicProfile
    queue: str
    is_elsewhere: bool
    """They keep their place from another page, and are told when an opponent comes."""


class QueuedPlayers(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._names = runtime.service(PublicNames)
        self._next_read: asyncio.Task[_Snapshot] | None = None

    async def watch(self, tab: Caller) -> AsyncGenerator[list[QueuedPlayer], None]:
        """The longest wait first. The caller is left out, and so is anyone across a block."""
        self._names.require_may_see(tab)
        fixed = topics.QUEUES, topic(topics.QUEUES), topics.social(tab.account_id)
        followed: set[str] = set()
        while True:
            with self._bus.subscribe(*fixed, *map(topic, followed)) as watch:
                while True:
                    places, blocks = await self._shared_read()
                    now = self._clock.now()
                    kept = [p for p in places if p.kept_until and p.kept_until > now]
                    rooms = {topics.online_room(place.player.account_id) for place in kept}
                    if rooms != followed:  # subscribe to them, and then read again
                        followed = rooms
                        break
                    yield self._seen_by(tab.account_id, places, blocks)
                    lapses = (place.kept_until for place in kept if place.kept_until)
                    await watch.change_by(min(lapses, default=None), self._clock)

    def _seen_by(
        self, me: str, places: list[Place], blocks: set[frozenset[str]]
    ) -> list[QueuedPlayer]:
        return [
            QueuedPlayer(place.player, place.queue, them not in self._presence.people(place.queue))
            for place in places
            if (them := place.player.account_id) != me
            and {me, them} not in blocks
            and is_held(place, self._presence, self._clock.now())
        ][:MOST_LISTED]

    async def _shared_read(self) -> _Snapshot:
        """One read for all the watchers that a change has woken."""

        async def read_soon() -> _Snapshot:
            await asyncio.sleep(0)
            self._next_read = None
            on_page = self._presence.people(topics.QUEUES)
            now = self._clock.now()

            def read(connection: Connection) -> _Snapshot:
                places = stored.places(connection, on_page, now)
                holders = {place.player.account_id for place in places}
                return places, block_queries.blocks_of(connection, holders) if places else set()

            return await self._database.read(read)

        self._next_read = self._next_read or asyncio.create_task(read_soon())
        return await asyncio.shield(self._next_read)
