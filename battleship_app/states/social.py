"""The two panels of a signed-in player. Handlers call a service, and `watch` shows the result."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any, Literal

import reflex as rx
from pydantic import BaseModel, Field, ValidationError

from battleship_app.errors import Refusal
from battleship_app.presenters import game_terms
from battleship_app.presenters.choices import Reach
from battleship_app.presenters.messages import Message
from battleship_app.presenters.plans import plan_from, preselected, with_choice
from battleship_app.presenters.social_feed import (
    BLOCKED,
    REMOVED,
    Contact,
    FeedPresenter,
    FriendEntry,
    Notice,
)
from battleship_app.presenters.urls import game_url
from battleship_app.reflex_compat.page_reload import current_reload
from battleship_app.services.caller import Caller, SignedOut
from battleship_app.services.online.challenges import Challenges
from battleship_app.services.play.matches import Stale
from battleship_app.services.runtime.runtime import service
from battleship_app.services.social.direct_messages import DirectMessages
from battleship_app.services.social.friends import Friends, NotAFriend
from battleship_app.services.social.social_feed import (
    LONGEST_SEARCH,
    Feed,
    FeedSubscription,
    Focus,
    SocialFeed,
)
from battleship_app.services.social.social_requests import SocialRequests
from battleship_app.states import storage_keys
from battleship_app.states.page import PageState, server_only, watching
from battleship_app.storage.public_profile import ProfileData, no_profile, profile_data
from battleship_app.storage.social_requests import Status


class _OpenPanel(BaseModel):
    panel: Literal["", "notifications", "social"]
    search: str = Field(max_length=LONGEST_SEARCH, pattern=r"^[^\x00]*$")
    talking_to: str = Field(pattern="^[0-9a-f]*$")
    pages: int = Field(ge=1, le=1_000_000)
    terms: dict[str, str]
    unanswered: list[str]
    challenged_here: bool


class SocialState(PageState):
    me: rx.Field[ProfileData] = rx.field(default_factory=no_profile)
    news: rx.Field[int] = rx.field(0)
    unread: rx.Field[int] = rx.field(0)
    panel: rx.Field[str] = rx.field("")
    """notifications, social, chat, or nothing."""
    notices: rx.Field[list[Notice]] = rx.field(default_factory=list)
    friends: rx.Field[list[FriendEntry]] = rx.field(default_factory=list)
    """In a chat, that friend alone."""
    contacts: rx.Field[list[Contact]] = rx.field(default_factory=list)
    searched: rx.Field[str] = rx.field("")
    challenge_terms: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    direct_messages: rx.Field[list[Message]] = rx.field(default_factory=list)
    has_earlier: rx.Field[bool] = rx.field(False)
    has_later: rx.Field[bool] = rx.field(False)
    done: rx.Field[dict[str, str]] = rx.field(default_factory=lambda: {"text": "", "name": ""})
    """Confirms a block, a removal or a report, until the next request."""
    done_number: rx.Field[int] = rx.field(0)
    done_after_alert: rx.Field[int] = rx.field(0)
    """The `alert_number` at that time. A later refusal hides the confirmation."""

    left_open: str = rx.SessionStorage("", name=storage_keys.LEFT_OPEN)
    """An `_OpenPanel` as JSON. The browser sends it back after a reconnect."""

    _subscription: FeedSubscription | None = None
    _challenged_here: bool = False
    _unanswered: tuple[str, ...] = ()
    """The ids of the challenges that were open when the feed was last shown."""

    @rx.var
    def challenge_summary(self) -> str:
        chosen = self.challenge_terms
        return game_terms.challenge_terms(plan_from(chosen)) if chosen else ""

    @rx.event(background=True)
    @server_only
    async def watch(self) -> AsyncIterator[Any]:
        subscription = FeedSubscription()
        async with self:
            self._subscription = subscription
            if current_reload():
                self._reopen()
        async with watching(service(SocialFeed).watch, self._tab(), subscription) as feeds:
            async for feed in feeds:
                async with self:
                    if isinstance(feed, Refusal):
                        self._refuse(feed)
                        continue
                    sent = [each for each in feed.requests if each.kind and not each.received]
                    accepted = [each.match_id for each in sent if each.id in self._unanswered]
                    self._unanswered = tuple(each.id for each in sent if each.status is Status.OPEN)
                    if feed.focus == subscription.focus:  # or else the next one is on its way
                        self._show(feed)
                    # Another tab that shows a game stays there, and gets a banner instead.
                    follows = self._challenged_here or not self.router.url.path.startswith("/game/")
                for match_id in filter(None, accepted if follows else []):
                    yield rx.redirect(game_url(match_id))

    @rx.event
    def open_panel(self, panel: Literal["", "notifications", "social"]) -> None:
        with self._refusing():
            self._own_subscription().set_focus(Focus(panel))
            if not panel:  # at once, even in an outage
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
    def choose_term(self, name: str, value: str) -> None:
        with self._refusing():
            if name not in self.challenge_terms:
                raise Stale
            self.challenge_terms = with_choice(self.challenge_terms, name, value, Reach.FRIEND)
            self._remember_panel()

    @rx.event
    async def challenge(self, account_id: str) -> None:
        with self._refusing():
            plan = plan_from(self.challenge_terms)
            await service(Challenges).send(self._tab(), account_id, plan)
            self._challenged_here = True
            self._remember_panel()

    @rx.event
    async def accept_challenge(
        self, request_id: str, placement: Literal["", "random", "manual"]
    ) -> Any:
        with self._refusing():
            by_hand = placement == "manual" if placement else None
            tab = self._tab(game_url)
            match_id = await service(Challenges).accept(tab, request_id, by_hand=by_hand)
            return rx.redirect(game_url(match_id))

    @rx.event
    async def open_chat(self, account_id: str) -> None:
        with self._refusing():
            await service(SocialFeed).open_conversation(
                self._tab(), self._own_subscription(), account_id
            )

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
        profiles = (row["profile"] for row in (*self.friends, *self.contacts, *self.notices))
        name = next((profile["name"] for profile in profiles if profile["id"] == account_id), "")
        try:
            await change(self._tab(), account_id)
        except Refusal as refusal:
            return self._refuse(refusal)
        self._accept()
        self._confirm(sentence.format(name=name or "That player"), name)
        if self._subscription and self._subscription.focus.talking_to == account_id:
            self._subscription.set_focus(Focus("social"))
        return None

    def _confirm(self, text: str, name: str = "") -> None:
        self.done, self.done_after_alert = {"text": text, "name": name}, self.alert_number
        self.done_number += 1

    def _accept(self) -> None:
        super()._accept()
        self._update(done={"text": "", "name": ""})

    def _show_latest_messages(self) -> None:
        if subscription := self._subscription:
            subscription.set_focus(subscription.focus._replace(pages=1))

    def _remember_panel(self) -> None:
        focus, terms = self._own_subscription().focus, self.get_value("challenge_terms")
        challenges = {"unanswered": self._unanswered, "challenged_here": self._challenged_here}
        self._update(left_open=json.dumps(focus._asdict() | {"terms": terms} | challenges))

    def _reopen(self) -> None:
        with suppress(ValidationError):  # nothing was stored, or not by us
            was = _OpenPanel.model_validate_json(self.left_open)
            self._own_subscription().set_focus(Focus(**was.model_dump(include=set(Focus._fields))))
            self.challenge_terms = preselected(was.terms, Reach.FRIEND)
            self._unanswered, self._challenged_here = tuple(was.unanswered), was.challenged_here

    def _own_subscription(self) -> FeedSubscription:
        if self._subscription is None:
            raise Stale if self.username else SignedOut
        return self._subscription

    def _show(self, feed: Feed) -> None:
        focus, presenter = feed.focus, FeedPresenter(feed, self._server())
        shown = self.get_value("friends") if self.panel == "social" else []
        friends = presenter.friends([each["profile"]["id"] for each in shown])
        if focus.talking_to and not feed.companion:
            self._own_subscription().set_focus(Focus("social"))
            self._refuse(NotAFriend())
        if feed.companion:
            friends = [each for each in friends if each["profile"]["id"] == focus.talking_to]
        self._update(
            me=profile_data(feed.me, self._server()),
            news=sum(request.is_news for request in feed.requests),
            unread=feed.unread_messages,
            panel="chat" if feed.companion else focus.panel,
            notices=presenter.notices() if focus.panel == "notifications" else [],
            friends=friends,
            contacts=presenter.contacts() if focus.panel == "social" else [],
            searched=focus.search,
            challenge_terms=self.get_value("challenge_terms")
            or preselected(self.router.url.query_parameters, Reach.FRIEND),
            direct_messages=presenter.messages(),
            has_earlier=feed.has_earlier,
            has_later=bool(focus.messages_skipped),
        )
        self._remember_panel()
