"""Keeps a signed-in tab's panels in step, and counts its account as online meanwhile."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager

from battleship_app.services import presence, topics
from battleship_app.services.bus import Bus, Watch
from battleship_app.services.clock import Clock
from battleship_app.services.friends import require_friend
from battleship_app.services.overview import Focus, Overview, look_up
from battleship_app.services.presence import Presence
from battleship_app.services.rate_limit import Limits
from battleship_app.services.tabs import Tab
from battleship_app.services.typed_text import one_line
from battleship_app.storage.database import Database
from battleship_app.storage.requests import Status

LINGER_SECONDS = 10
"""An account is online for this long after its last tab has gone, so a refresh shows nothing."""
LONGEST_SEARCH = 100


class Lens:
    """A page turns it, and its watcher follows."""

    def __init__(self) -> None:
        self.focus = Focus()
        self.watch: Watch | None = None

    def turn(self, focus: Focus) -> None:
        self.focus = focus
        if self.watch:
            self.watch.wake()


class Panels:
    def __init__(
        self, database: Database, bus: Bus, presence: Presence, limits: Limits, clock: Clock
    ) -> None:
        self._database = database
        self._bus = bus
        self._presence = presence
        self._limits = limits
        self._clock = clock
        self._lingering: set[asyncio.Task[None]] = set()

    async def watch(self, tab: Tab, lens: Lens) -> AsyncGenerator[Overview, None]:
        me, followed = tab.member, set[str]()
        with self._online(me):
            while True:
                with self._bus.subscribe(topics.social(me), *_news_of(followed)) as lens.watch:
                    while True:
                        overview = await self._overview(me, lens.focus)
                        if overview.on_show != followed:  # subscribe, and only then trust a look
                            followed = overview.on_show
                            break
                        yield overview
                        await self._change_or_expiry(lens.watch, overview)

    async def search(self, tab: Tab, lens: Lens, text: str) -> None:
        text = one_line(text, "A search", LONGEST_SEARCH)
        await self._limits.searches.spend(tab.member)
        lens.turn(lens.focus._replace(search=text))

    async def talk_to(self, tab: Tab, lens: Lens, friend_id: str) -> None:
        await self._database.read(lambda db: require_friend(db, tab, friend_id))
        lens.turn(Focus("social", talking_to=friend_id))

    async def _overview(self, me: str, focus: Focus) -> Overview:
        overview = await self._database.read(lambda db: look_up(db, me, focus, self._clock.now()))
        listed = overview.on_show
        online = frozenset(
            each for each in listed if self._presence.people(topics.online_room(each))
        )
        return overview._replace(online=online)

    async def _change_or_expiry(self, watch: Watch, overview: Overview) -> None:
        async def ring() -> None:
            if due := [each.expires_at for each in overview.requests if each.status is Status.OPEN]:
                await self._clock.sleep((min(due) - self._clock.now()).total_seconds())
                watch.wake()

        alarm = asyncio.create_task(ring())
        try:
            await watch.change()
        finally:
            alarm.cancel()

    @contextmanager
    def _online(self, account_id: str) -> Iterator[None]:
        async def leave_soon() -> None:
            await self._clock.sleep(LINGER_SECONDS)
            self._presence.leave(topics.online_room(account_id), visit)

        self._presence.enter(topics.online_room(account_id), visit := object())
        try:
            yield
        finally:
            self._lingering.add(leaving := asyncio.create_task(leave_soon()))
            leaving.add_done_callback(self._lingering.discard)


def _news_of(friends: set[str]) -> list[str]:
    """Their coming and going, and the start and end of their games."""
    return [
        topic
        for each in friends
        for topic in (presence.topic(topics.online_room(each)), topics.calls(each))
    ]
