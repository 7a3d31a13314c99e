"""The banners for games, offers and invites that wait for the player, on every page."""

from typing import Any

import reflex as rx

from battleship_app.accounts.account_state import ACCOUNT_DELETED
from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.online.pending_games import Pending, PendingGames
from battleship_app.online.pending_text import PendingGame, banners
from battleship_app.online.queue.queue import Queue
from battleship_app.online.seating import Seating
from battleship_app.web.components.controls import actions, button, link_button
from battleship_app.web.components.effects import on_rise, sound
from battleship_app.web.components.text import text, with_names
from battleship_app.web.page_state import PageState, server_only
from battleship_app.web.urls import game_url

ACCOUNT_LOADERS: list[Any] = []
"""Other features' handlers that run on each page of a signed-in player, once it has been cleared.
Filled in battleship_app.py."""


class PendingGamesState(PageState):
    banners: rx.Field[list[PendingGame]] = rx.field(default_factory=list)
    opponents_there: rx.Field[int] = rx.field(0)
    """How many opponents are waiting at a game that this page does not show."""
    keeps_place: rx.Field[bool] = rx.field(False)
    account_deleted: rx.Field[bool] = rx.field(False)

    @rx.event
    @server_only
    def load(self) -> Any:
        """Starts the watchers. Listed in on_load, they would start before the page is cleared."""
        if not self.username and self._address().query.get("account") == "deleted":
            self.account_deleted = True
        if self.username:
            return [PendingGamesState.watch, *ACCOUNT_LOADERS]
        return PendingGamesState.watch

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        tab = self._tab()
        await self._watch(lambda: service(PendingGames).watch(tab), self._show)

    @rx.event
    async def cancel_unseated(self, match_id: str) -> None:
        with self._refusing():
            await service(Seating).cancel(self._tab(), match_id)

    @rx.event
    async def give_up_place(self) -> None:
        with self._refusing():
            if not self.keeps_place:
                raise Refusal("You have no place in a queue.")
            await service(Queue).remove(self._tab().member)

    def _show(self, pending: Pending) -> None:
        here = self._address().path
        every = banners(pending, in_lobby=here == "/", in_game=here.startswith("/game/"))
        self._update(
            banners=[each for each in every if each["url"] != here],
            opponents_there=sum(game_url(each) != here for each in pending.with_opponent_there),
            keeps_place=bool(pending.kept_queues),
        )


def pending_games() -> rx.Component:
    deleted = rx.el.p(ACCOUNT_DELETED, class_name="banner")
    return rx.el.div(
        rx.cond(PendingGamesState.account_deleted & (PendingGamesState.alert_number == 0), deleted),
        rx.foreach(PendingGamesState.banners, _banner),
        on_rise(PendingGamesState.opponents_there, sound("call")),
        class_name="pending-games",
        aria_live="assertive",
    )


def kept_place() -> rx.Component:
    """The header's sign that the player still has a place in a queue."""
    sign = rx.el.a(
        rx.el.span("In the queue"),
        href="/",
        title="You will be called when someone comes",
        class_name="kept-place",
    )
    return rx.cond(PendingGamesState.keeps_place, sign)


def _banner(game: rx.vars.ObjectVar[PendingGame]) -> rx.Component:
    cancel = PendingGamesState.cancel_unseated(game.unseated_id.to(str)).temporal
    give_up = PendingGamesState.give_up_place.temporal
    return rx.el.div(
        rx.el.strong(with_names([game.opponent], text(game.text))),
        actions(
            link_button(game.action, game.url, kind="primary"),
            rx.cond(game.unseated_id, button("Decline", on_click=cancel)),
            rx.cond(game.is_place, button("Leave", on_click=give_up)),
        ),
        class_name="banner",
    )
