"""What every page shows of the games, offers and invites that wait for the player."""

from typing import Any

import reflex as rx

from battleship_app.accounts.account_state import ACCOUNT_DELETED
from battleship_app.core.runtime import service
from battleship_app.online.invites.invites import Invites
from battleship_app.online.notices.subscription_queries import Coverage
from battleship_app.online.pending_games import Pending, PendingGames
from battleship_app.online.pending_text import OpenInvite, PendingGame, banners, open_invite
from battleship_app.online.queue.place_banners import calls_to_queue, own_places
from battleship_app.online.seating import Seating
from battleship_app.social.panels import rename_banner
from battleship_app.web.components.controls import ActionButton, actions, button, link_button
from battleship_app.web.components.effects import on_rise, sound
from battleship_app.web.components.scripts import Scripted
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
    open_invites: rx.Field[list[OpenInvite]] = rx.field(default_factory=list)
    games_due: rx.Field[int] = rx.field(0)
    """How many games with no clock wait for the player."""
    other_games_due: rx.Field[int] = rx.field(0)
    """The same, less the one on this page."""
    next_game_url: rx.Field[str] = rx.field("")
    notified_of: rx.Field[str] = rx.field(Coverage.NONE.value)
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
    async def withdraw_open_invite(self, code: str) -> None:
        with self._refusing():
            await service(Invites).withdraw(self._tab(), code)

    def _show(self, pending: Pending) -> None:
        here = self._address().path
        every = banners(pending, in_game=here.startswith("/game/"))
        others_due = [url for url in map(game_url, pending.due) if url != here]
        self._update(
            banners=[each for each in every if each["url"] != here],
            opponents_there=sum(game_url(each) != here for each in pending.with_opponent_there),
            open_invites=[open_invite(each) for each in pending.invites] if here == "/" else [],
            games_due=len(pending.due),
            other_games_due=len(others_due),
            next_game_url=next(iter(others_due), ""),
            notified_of=pending.notified_of.value,
        )


class _AppBadge(Scripted):
    """Renders nothing. Puts the count on the home-screen icon."""

    library = "$/public/scripts/notifications.js"
    tag = "AppBadge"
    count: rx.Var[int]


def app_badge() -> rx.Component:
    return _AppBadge.create(count=PendingGamesState.games_due)


def with_games_due(title: rx.Var[str] | str) -> rx.Var[str]:
    """A page's title, after the number of games elsewhere that wait for the player."""
    count = PendingGamesState.other_games_due
    return rx.cond(count, f"({count}) {title}", title).to(str)


def pending_games() -> rx.Component:
    deleted = rx.el.p(ACCOUNT_DELETED, class_name="banner")
    return rx.el.div(
        rx.cond(PendingGamesState.account_deleted & (PendingGamesState.alert_number == 0), deleted),
        calls_to_queue(),
        rx.foreach(PendingGamesState.banners, _banner),
        own_places(),
        rename_banner(),
        on_rise(PendingGamesState.opponents_there, sound("call")),
        class_name="pending-games",
        aria_live="assertive",
    )


def open_invites() -> rx.Component:
    """Items for the lobby's list of what is waiting."""

    def item(invite: rx.vars.ObjectVar[OpenInvite]) -> rx.Component:
        about = rx.el.div(rx.el.strong("Your invite is open"), rx.el.small(text(invite.terms)))
        withdraw = ActionButton.create(
            aria_label="Withdraw",
            title="Withdraw",
            on_click=PendingGamesState.withdraw_open_invite(invite.code).temporal,
            class_name="button button-icon delete-button",
        )
        return rx.el.li(about, withdraw, link_button("See the link", invite.url), key=invite.code)

    return rx.foreach(PendingGamesState.open_invites, item)


def _banner(game: rx.vars.ObjectVar[PendingGame]) -> rx.Component:
    cancel = PendingGamesState.cancel_unseated(game.unseated_id.to(str)).temporal
    return rx.el.div(
        rx.el.strong(with_names([game.opponent], text(game.text))),
        actions(
            link_button(game.action, game.url, kind="primary"),
            rx.cond(game.unseated_id, button("Decline", on_click=cancel)),
        ),
        class_name="banner",
    )
