"""Who is waiting in a queue: for the lobby, the queue's page, and those who keep a place."""

import asyncio
from collections.abc import AsyncGenerator
from datetime import datetime, timedelta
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
from battleship_app.online.queue.places import is_held, is_there
from battleship_app.online.queue.ticket_queries import OwnPlace, Place

MOST_LISTED = 10
EXPIRY_TOLD_FOR = timedelta(days=1)
_ANY_CHANGE = topics.QUEUES, topic(topics.QUEUES), topic(topics.READY_IN_QUEUES)

_Snapshot = tuple[list[Place], set[frozenset[str]]]
"""The places that may be held, and their holders' blocks."""


class QueuedPlayer(NamedTuple):
    player: PublicProfile
    queue: str
    is_elsewhere: bool
    """They are not looking at the queue, and are called when an opponent comes."""


class Call(NamedTuple):
    name: str
    """The name of the player who is waiting."""
    place: OwnPlace


class OwnPlaces(NamedTuple):
    kept: list[OwnPlace]
    calls: list[Call]
    expired: list[OwnPlace]


class QueuedPlayers(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._names = runtime.service(PublicNames)
        self._next_read: asyncio.Task[_Snapshot] | None = None

    async def watch(self, tab: Caller) -> AsyncGenerator[list[QueuedPlayer], None]:
        """The longest wait first. The caller is left out, and so is anyone across a block."""
        self._names.require_may_see(tab)
        fixed = *_ANY_CHANGE, topics.social(tab.account_id)
        followed: set[str] = set()
        while True:
            with self._bus.subscribe(*fixed, *map(topic, followed)) as watch:
                while True:
                    places, blocks = await self._shared_read()
                    now = self._clock.now()
                    kept = [place for place in places if place.is_kept(now)]
                    rooms = {topics.online_room(place.player.account_id) for place in kept}
                    if rooms != followed:  # subscribe to them, and then read again
                        followed = rooms
                        break
                    yield self._seen_by(tab.account_id, places, blocks)
                    lapses = (place.kept_until for place in kept if place.kept_until)
                    await watch.change_by(min(lapses, default=None), self._clock)

    async def watch_own(self, tab: Caller) -> AsyncGenerator[OwnPlaces, None]:
        """Every page of an account runs this. It follows the queues only while it has a place."""
        has_place = False
        while True:
            followed = (*_ANY_CHANGE, topics.social(tab.member)) if has_place else ()
            with self._bus.subscribe(topics.pending_games(tab.member), *followed) as watch:
                while True:
                    tickets = await self._database.read(lambda db: stored.of(db, tab.member))
                    now = self._clock.now()
                    valid = [each for each in tickets if self._is_valid(tab.member, each, now)]
                    if bool(valid) != has_place:  # change the subscription, and then read again
                        has_place = bool(valid)
                        break
                    kept = [each for each in valid if each.kept_until and each.kept_until > now]
                    expired = [
                        each
                        for each in tickets
                        if each not in valid
                        and each.kept_until
                        and each.kept_until > now - EXPIRY_TOLD_FOR
                    ]
                    yield OwnPlaces(kept, await self._calls(tab.member, valid), expired)
                    lapses = (each.kept_until for each in kept if each.kept_until)
                    await watch.change_by(min(lapses, default=None), self._clock)

    def _is_valid(self, me: str, place: OwnPlace, now: datetime) -> bool:
        return me in self._presence.people(place.queue) or (place.kept_until or now) > now

    async def _calls(self, me: str, own: list[OwnPlace]) -> list[Call]:
        """For each of these places, the first who is there and would be paired with it."""
        if not own or me in self._presence.people(topics.READY_IN_QUEUES):
            return []
        places, blocks = await self._shared_read()
        now = self._clock.now()
        mine = {place.queue: place for place in places if place.player.account_id == me}
        calls = []
        for each in own:
            waiting = (
                place.player.username
                for place in places
                if place.queue == each.queue
                and each.queue in mine
                and is_there(place, self._presence, now)
                and place.guest_id != mine[each.queue].guest_id
                and not mine[each.queue].has_declined(place)
                and {me, place.player.account_id} not in blocks
            )
            if name := next(waiting, None):
                calls.append(Call(name, each))
        return calls

    def _seen_by(
        self, me: str, places: list[Place], blocks: set[frozenset[str]]
    ) -> list[QueuedPlayer]:
        now = self._clock.now()
        mine = {place.queue: place for place in places if place.player.account_id == me}
        return [
            QueuedPlayer(place.player, place.queue, not is_there(place, self._presence, now))
            for place in places
            if (them := place.player.account_id) != me
            and {me, them} not in blocks
            and is_held(place, self._presence, now)
            and not (place.queue in mine and place.has_declined(mine[place.queue]))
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
