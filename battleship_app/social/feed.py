"""Streams the contents of the Notifications and Social panels to a signed-in tab."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.accounts import account_queries, block_queries, profile_queries
from battleship_app.accounts.profile_queries import PublicProfile
from battleship_app.accounts.public_names import ChatIsOff
from battleship_app.core import presence, topics
from battleship_app.core.bus import Watch
from battleship_app.core.caller import Caller, SignedOut
from battleship_app.core.name_keys import searched_as
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.typed_text import one_line
from battleship_app.social import direct_messages, friend_queries, request_queries
from battleship_app.social.direct_messages import DirectMessage
from battleship_app.social.friend_queries import Friend
from battleship_app.social.friends import Relation, relation, require_friend
from battleship_app.social.request_queries import Request, Status
from battleship_app.social.requests import MOST_OPEN

ONLINE_GRACE_SECONDS = 10
"""An account stays online for this long after its last tab closes, to cover a refresh."""
LONGEST_SEARCH = 100
PLAYERS_FOUND = 20
MESSAGES_A_PAGE = 30
PAGES_SHOWN = 10
"""Paging further back than this drops the newest page."""


class Focus(NamedTuple):
    """What the tab has open. Friends' presence is followed only while they are shown."""

    panel: str = ""
    search: str = ""
    talking_to: str = ""
    """The id of the friend whose conversation is open."""
    pages: int = 1
    """How many pages of that conversation have been asked for, from the newest back."""

    @property
    def messages_skipped(self) -> int:
        return max(0, self.pages - PAGES_SHOWN) * MESSAGES_A_PAGE


class Feed(NamedTuple):
    focus: Focus
    now: datetime
    me: PublicProfile
    requests: list[Request]
    unread_messages: int
    friends: tuple[Friend, ...] = ()
    online: frozenset[str] = frozenset()
    blocked: tuple[PublicProfile, ...] = ()
    found: tuple[PublicProfile, ...] = ()
    messages: tuple[DirectMessage, ...] = ()
    """The oldest first."""
    has_earlier: bool = False
    former_friends: tuple[PublicProfile, ...] = ()
    """Those whose messages can still be read and reported."""
    rename_is_unseen: bool = False
    chat_is_on: bool = True

    @property
    def on_show(self) -> set[str]:
        """The accounts whose presence is shown: friends, or in Notifications, challengers."""
        if self.focus.panel == "notifications":
            return {each.other.account_id for each in self.requests if each.kind and each.received}
        return {friend.profile.account_id for friend in self.friends}

    @property
    def companion(self) -> PublicProfile | None:
        """The friend or former friend whose conversation is open."""
        people = *(each.profile for each in self.friends), *self.former_friends
        wanted = self.focus.talking_to if self.chat_is_on else ""
        return next((each for each in people if each.account_id == wanted), None)


def read_feed(
    connection: Connection, me: str, focus: Focus, now: datetime, *, chat_is_on: bool
) -> Feed:
    if not (profile := profile_queries.of(connection, {me}).get(me)):
        raise SignedOut
    both_ways = [
        request
        for received in (True, False)
        for request in request_queries.latest(
            connection, me, now, received=received, most=MOST_OPEN
        )
    ]
    feed = Feed(
        focus,
        now,
        profile,
        both_ways,
        unread_messages=friend_queries.unread(connection, me) if chat_is_on else 0,
        rename_is_unseen=account_queries.has_unseen_rename(connection, me),
        chat_is_on=chat_is_on,
    )
    if focus.panel != "social":
        return feed
    feed = feed._replace(
        friends=tuple(friend_queries.of(connection, me)),
        blocked=tuple(block_queries.blocked_by(connection, me)),
    )
    if chat_is_on:
        former_friends = direct_messages.former_friends(connection, me, now)
        feed = feed._replace(former_friends=tuple(former_friends))
    if feed.companion:
        skip = focus.messages_skipped
        most = focus.pages * MESSAGES_A_PAGE - skip
        newest = direct_messages.between(connection, me, focus.talking_to, skip, most + 1)
        return feed._replace(messages=tuple(newest[:most][::-1]), has_earlier=len(newest) > most)
    if part := searched_as(focus.search):
        return feed._replace(
            found=tuple(profile_queries.search(connection, part, me, PLAYERS_FOUND))
        )
    return feed


class FeedSubscription:
    """Holds a tab's focus. Setting it wakes the tab's watcher, which reads the feed again."""

    def __init__(self) -> None:
        self.focus = Focus()
        self.watch: Watch | None = None

    def set_focus(self, focus: Focus) -> None:
        self.focus = focus
        if self.watch:
            self.watch.wake()


class SocialFeed(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._grace_timers: set[asyncio.Task[None]] = set()

    async def watch(
        self, tab: Caller, subscription: FeedSubscription
    ) -> AsyncGenerator[Feed, None]:
        """Yields the feed now and after each change. The account is online while it watches."""
        me = tab.member
        followed: set[str] = set()
        with self._online(me):
            while True:
                with self._bus.subscribe(
                    topics.social(me), *_topics_of(followed)
                ) as subscription.watch:
                    while True:
                        feed = await self._read(me, subscription.focus)
                        if feed.on_show != followed:  # subscribe to these accounts, then read again
                            followed = feed.on_show
                            break
                        yield feed
                        await self._change_or_expiry(subscription.watch, feed.requests)

    async def watch_relation(self, tab: Caller, other: str) -> AsyncGenerator[Relation, None]:
        """How the caller is related to another account, now and after each change."""
        me = tab.member
        with self._bus.subscribe(topics.social(me)) as watch:
            while True:
                found = await self._database.read(
                    lambda db: relation(db, me, other, self._clock.now())
                )
                yield found
                await self._change_or_expiry(watch, [found.request] if found.request else [])

    async def search(self, tab: Caller, subscription: FeedSubscription, text: str) -> None:
        text = one_line(text, "A search", LONGEST_SEARCH)
        self._limits.searches.spend(tab.member)
        subscription.set_focus(subscription.focus._replace(search=text))

    async def open_conversation(
        self, tab: Caller, subscription: FeedSubscription, friend_id: str
    ) -> None:
        if not self._settings.chat_is_on:
            raise ChatIsOff

        def check(connection: Connection) -> None:
            former = direct_messages.former_friends(connection, tab.member, self._clock.now())
            if friend_id not in {each.account_id for each in former}:
                require_friend(connection, tab, friend_id)

        await self._database.read(check)
        subscription.set_focus(Focus("social", talking_to=friend_id))

    async def _read(self, me: str, focus: Focus) -> Feed:
        chat_is_on = self._settings.chat_is_on
        feed = await self._database.read(
            lambda db: read_feed(db, me, focus, self._clock.now(), chat_is_on=chat_is_on)
        )
        online = frozenset(
            each for each in feed.on_show if self._presence.people(topics.online_room(each))
        )
        return feed._replace(online=online)

    async def _change_or_expiry(self, watch: Watch, requests: list[Request]) -> None:
        due = (each.expires_at for each in requests if each.status is Status.OPEN)
        await watch.change_by(min(due, default=None), self._clock)

    @contextmanager
    def _online(self, account_id: str) -> Iterator[None]:
        async def leave_soon() -> None:
            await self._clock.sleep(ONLINE_GRACE_SECONDS)
            self._presence.leave(topics.online_room(account_id), visit)

        visit = object()
        self._presence.enter(topics.online_room(account_id), visit)
        try:
            yield
        finally:
            leaving = asyncio.create_task(leave_soon())
            self._grace_timers.add(leaving)
            leaving.add_done_callback(self._grace_timers.discard)


def _topics_of(friends: set[str]) -> list[str]:
    """The topics for these friends' presence, and for the start and end of their games."""
    return [
        topic
        for each in friends
        for topic in (presence.topic(topics.online_room(each)), topics.pending_games(each))
    ]
