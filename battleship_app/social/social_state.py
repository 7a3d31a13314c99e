"""The two panels of a signed-in player. Handlers call a service, and `watch` shows the result."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any, Literal

import reflex as rx
from pydantic import BaseModel, Field, ValidationError
from reflex.event import EventSpec

from battleship_app.accounts.account_state import AccountState
from battleship_app.accounts.profile_queries import ProfileData, no_profile, profile_data
from battleship_app.accounts.profiles import Profiles
from battleship_app.accounts.public_names import ChatIsOff
from battleship_app.accounts.reports.reports import read_target
from battleship_app.core.caller import Caller, SignedOut
from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.play.match.matches import Stale
from battleship_app.social.block_and_report import BlockAndReport
from battleship_app.social.direct_messages import DirectMessages
from battleship_app.social.feed import LONGEST_SEARCH, Feed, FeedSubscription, Focus, SocialFeed
from battleship_app.social.feed_text import (
    BLOCKED,
    BLOCKED_AND_REPORTED,
    REMOVED,
    Contact,
    FeedPresenter,
    FriendEntry,
    Notice,
)
from battleship_app.social.friends import Friends, NotAFriend
from battleship_app.social.requests import SocialRequests
from battleship_app.web import storage_keys
from battleship_app.web.confirmation_state import ConfirmationState
from battleship_app.web.message_data import Message
from battleship_app.web.page_state import server_only, watching
from battleship_app.web.reflex_compat.page_reload import current_reload

FEED_LISTENERS: list[Callable[["SocialState", Feed], Awaitable[list[EventSpec]]]] = []
"""Later features' parts. Each is awaited with every feed, and returns events for the page."""


class _OpenPanel(BaseModel):
    """A `Focus` that the browser has stored, and so may have changed."""

    panel: Literal["", "notifications", "social"]
    search: str = Field(max_length=LONGEST_SEARCH, pattern=r"^[^\x00]*$")
    talking_to: str = Field(pattern="^[0-9a-f]*$")
    pages: int = Field(ge=1, le=1_000_000)


class SocialState(ConfirmationState):
    news: rx.Field[int] = rx.field(0)
    """How many notifications are unseen."""
    unread: rx.Field[int] = rx.field(0)
    panel: rx.Field[str] = rx.field("")
    """notifications, social, chat, or nothing."""
    notices: rx.Field[list[Notice]] = rx.field(default_factory=list)
    friends: rx.Field[list[FriendEntry]] = rx.field(default_factory=list)
    """In a chat, that friend alone."""
    former_friend: rx.Field[ProfileData] = rx.field(default_factory=no_profile)
    """Set while the open chat is with someone who is no longer a friend."""
    contacts: rx.Field[list[Contact]] = rx.field(default_factory=list)
    searched: rx.Field[str] = rx.field("")
    direct_messages: rx.Field[list[Message]] = rx.field(default_factory=list)
    has_earlier: rx.Field[bool] = rx.field(False)
    has_later: rx.Field[bool] = rx.field(False)
    rename_is_unseen: rx.Field[bool] = rx.field(False)

    left_open: str = rx.SessionStorage("", name=storage_keys.LEFT_OPEN)
    """An `_OpenPanel` as JSON. The browser sends it back after a reconnect."""

    _subscription: FeedSubscription | None = None
    _reconnected: bool = False
    """True if the page has reconnected, so that what the browser has stored is to be restored."""

    @rx.event(background=True)
    @server_only
    async def watch(self) -> AsyncIterator[Any]:
        subscription = FeedSubscription()
        async with self:
            self._subscription = subscription
            if current_reload():
                self._reconnected = True
                self._reopen()
        async with watching(service(SocialFeed).watch, self._tab(), subscription) as feeds:
            async for feed in feeds:
                events: list[EventSpec] = []
                async with self:
                    if isinstance(feed, Refusal):
                        self._refuse(feed)
                        continue
                    (await self.get_state(AccountState))._update(
                        me=profile_data(feed.me, self._server())
                    )
                    if feed.focus == subscription.focus:  # otherwise a newer feed is on its way
                        self._show(feed)
                    for listener in FEED_LISTENERS:
                        events += await listener(self, feed)
                for event in events:
                    yield event

    @rx.event
    def open_panel(self, panel: Literal["", "notifications", "social"]) -> None:
        with self._refusing():
            self._own_subscription().set_focus(Focus(panel))
            if not panel:  # close it now: in an outage, no feed would come to do so
                self._update(panel="")
                self._remember_panel()

    @rx.event
    async def find_player(self, text: str) -> None:
        with self._refusing():
            await service(SocialFeed).search(self._tab(), self._own_subscription(), text)

    @rx.event
    async def add_friend(self, account_id: str) -> None:
        with self._refusing():
            await service(Friends).ask(self._tab(), account_id)

    @rx.event
    async def remove_friend(self, account_id: str) -> None:
        await self._part_from(account_id, service(Friends).remove, REMOVED)

    @rx.event
    async def block(self, account_id: str) -> None:
        await self._part_from(account_id, service(Friends).block, BLOCKED)

    @rx.event
    async def block_and_report(self, account_id: str, form: dict[str, str]) -> None:
        async def do_both(tab: Caller, other: str) -> None:
            await service(BlockAndReport).send(tab, other, *read_target(form))

        await self._part_from(account_id, do_both, BLOCKED_AND_REPORTED)

    @rx.event
    async def unblock(self, account_id: str) -> None:
        with self._refusing():
            await service(Friends).unblock(self._tab(), account_id)

    @rx.event
    async def accept_friend(self, request_id: str) -> None:
        with self._refusing():
            await service(Friends).accept(self._tab(), request_id)

    @rx.event
    async def decline_request(self, request_id: str) -> None:
        with self._refusing():
            await service(SocialRequests).decline(self._tab(), request_id)

    @rx.event
    async def withdraw_request(self, request_id: str) -> None:
        with self._refusing():
            await service(SocialRequests).withdraw(self._tab(), request_id)

    @rx.event
    async def mark_seen(self) -> None:
        with self._refusing():
            await service(SocialRequests).mark_seen(self._tab())

    @rx.event
    async def mark_rename_seen(self) -> None:
        with self._refusing():
            await service(Profiles).mark_rename_seen(self._tab())

    @rx.event
    async def open_chat(self, account_id: str) -> None:
        with self._refusing():
            await service(SocialFeed).open_conversation(
                self._tab(), self._own_subscription(), account_id
            )

    @rx.event
    async def send_direct_message(self, account_id: str, form: dict[str, str]) -> None:
        with self._refusing():
            await service(DirectMessages).send(self._tab(), account_id, form.get("message", ""))
            if subscription := self._subscription:  # go back to the newest messages
                subscription.set_focus(subscription.focus._replace(pages=1))

    @rx.event
    def show_earlier(self) -> None:
        with self._refusing():
            subscription = self._own_subscription()
            if not self.has_earlier:
                raise Refusal("There are no earlier messages.")
            subscription.set_focus(subscription.focus._replace(pages=subscription.focus.pages + 1))

    @rx.event
    async def mark_read(self, account_id: str) -> None:
        with self._refusing():
            await service(DirectMessages).mark_read(self._tab(), account_id)

    async def _part_from(
        self, account_id: str, change: Callable[[Caller, str], Awaitable[None]], sentence: str
    ) -> None:
        """Blocks or removes a player, and confirms it with `sentence`."""
        profiles = (row["profile"] for row in (*self.friends, *self.contacts, *self.notices))
        name = next((profile["name"] for profile in profiles if profile["id"] == account_id), "")
        is_done = False
        with self._refusing():
            await change(self._tab(), account_id)
            is_done = True
        if is_done:  # not inside `_refusing`, which would clear the confirmation again
            self._confirm(sentence.format(name=name or "That player"), name)
            if self._subscription and self._subscription.focus.talking_to == account_id:
                self._subscription.set_focus(Focus("social"))

    def _remember_panel(self) -> None:
        self._update(left_open=json.dumps(self._own_subscription().focus._asdict()))

    def _reopen(self) -> None:
        with suppress(ValidationError):  # nothing was stored, or not by us
            stored = _OpenPanel.model_validate_json(self.left_open)
            self._own_subscription().set_focus(Focus(**stored.model_dump()))

    def _own_subscription(self) -> FeedSubscription:
        if self._subscription is None:
            raise Stale if self.username else SignedOut
        return self._subscription

    def _show(self, feed: Feed) -> None:
        focus = feed.focus
        presenter = FeedPresenter(feed, self._server())
        shown = self.get_value("friends") if self.panel == "social" else []
        friends = presenter.friends([each["profile"]["id"] for each in shown])
        if focus.talking_to and not feed.companion:
            self._own_subscription().set_focus(Focus("social"))
            self._refuse(NotAFriend() if feed.chat_is_on else ChatIsOff())
        if feed.companion:
            friends = [each for each in friends if each["profile"]["id"] == focus.talking_to]
        former_friend = no_profile()
        if feed.companion and not friends:
            former_friend = profile_data(feed.companion, self._server())
        self._update(
            rename_is_unseen=feed.rename_is_unseen,
            former_friend=former_friend,
            news=sum(request.is_news for request in feed.requests),
            unread=feed.unread_messages,
            panel="chat" if feed.companion else focus.panel,
            notices=presenter.notices() if focus.panel == "notifications" else [],
            friends=friends,
            contacts=presenter.contacts() if focus.panel == "social" else [],
            searched=focus.search,
            direct_messages=presenter.messages(),
            has_earlier=feed.has_earlier,
            has_later=bool(focus.messages_skipped),
        )
        self._remember_panel()
