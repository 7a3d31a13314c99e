"""What every page shows of a place in a queue: a call to it, that it is kept, or that it ended."""

from typing import TypedDict

import reflex as rx

from battleship_app.core.runtime import service
from battleship_app.online.queue.places import kind_and_ladder
from battleship_app.online.queue.queue import NoPlace, Queue
from battleship_app.online.queue.queued_players import OwnPlaces, QueuedPlayers
from battleship_app.web.components.controls import actions, button, link_button
from battleship_app.web.components.effects import on_rise, sound
from battleship_app.web.components.text import text, with_names
from battleship_app.web.page_state import PageState, server_only
from battleship_app.web.urls import queue_url


class CallRow(TypedDict):
    name: str
    url: str


class OwnPlacesState(PageState):
    calls: rx.Field[list[CallRow]] = rx.field(default_factory=list)
    keeps_place: rx.Field[bool] = rx.field(False)
    kept_urls: rx.Field[list[str]] = rx.field(default_factory=list)
    """Only in the lobby, and only for queues with no call."""
    expired_url: rx.Field[str] = rx.field("")

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        tab = self._tab()
        await self._watch(lambda: service(QueuedPlayers).watch_own(tab), self._show)

    @rx.event
    async def give_up_place(self) -> None:
        with self._refusing():
            if not self.keeps_place:
                raise NoPlace
            await service(Queue).remove(self._tab().member)

    @rx.event
    async def decline_calls(self) -> None:
        with self._refusing():
            await service(Queue).decline_calls(self._tab())

    @rx.event
    async def dismiss_expired(self) -> None:
        with self._refusing():
            await service(Queue).dismiss_expired(self._tab())

    def _show(self, own: OwnPlaces) -> None:
        calls = [
            CallRow(name=name, url=queue_address(place.queue, place.by_hand))
            for name, place in own.calls
        ]
        quiet = [each for each in own.kept if each not in {call.place for call in own.calls}]
        kept = [queue_address(each.queue, each.by_hand) for each in quiet]
        expired = (queue_address(each.queue, each.by_hand) for each in own.expired)
        self._update(
            calls=calls,
            keeps_place=bool(own.kept),
            kept_urls=kept if self._address().path == "/" else [],
            expired_url=next(expired, ""),
        )


def queue_address(queue: str, by_hand: bool = False) -> str:
    kind, ladder = kind_and_ladder(queue)
    choices = {"game": kind}
    if ladder != kind:
        choices["rules"] = ladder
    if by_hand:
        choices["placement"] = "manual"
    return queue_url(choices)


def calls_to_queue() -> rx.Component:
    def banner(call: rx.vars.ObjectVar[CallRow]) -> rx.Component:
        return _banner(
            with_names([call.name], text(f"{call.name} is here, and waiting for a game")),
            link_button("Join", call.url, kind="primary"),
            button("Decline", on_click=OwnPlacesState.decline_calls.temporal),
        )

    calls = OwnPlacesState.calls
    return rx.fragment(rx.foreach(calls, banner), on_rise(calls.length(), sound("call")))


def own_places() -> rx.Component:
    def kept(url: rx.Var[str]) -> rx.Component:
        return _banner(
            text("You have a place in the queue"),
            link_button("See the queue", url, kind="primary"),
            button("Leave", on_click=OwnPlacesState.give_up_place.temporal),
        )

    expired = _banner(
        text("An hour has gone by, so your place in the queue has ended"),
        link_button("Queue again", OwnPlacesState.expired_url, kind="primary"),
        button("Close", on_click=OwnPlacesState.dismiss_expired.temporal),
    )
    return rx.fragment(
        rx.foreach(OwnPlacesState.kept_urls, kept), rx.cond(OwnPlacesState.expired_url, expired)
    )


def kept_place() -> rx.Component:
    """The header's sign that the player still has a place in a queue."""
    sign = rx.el.a(
        rx.el.span("In the queue"),
        href="/",
        title="You will be called when someone comes",
        class_name="kept-place",
    )
    return rx.cond(OwnPlacesState.keeps_place, sign)


def _banner(words: rx.Component, *buttons: rx.Component) -> rx.Component:
    return rx.el.div(rx.el.strong(words), actions(*buttons), class_name="banner")
