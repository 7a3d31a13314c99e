"""What a game with no clock offers once it is the friend's turn: tell them, and go on."""

from contextlib import suppress
from typing import Any

import reflex as rx
from reflex.event import passthrough_event_spec

from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.games.match_view import MatchView
from battleship_app.online.notices.notices import Notices
from battleship_app.online.notices.push_sender import PushSender
from battleship_app.online.notices.subscription_queries import Coverage
from battleship_app.online.pending_banners import PendingGamesState
from battleship_app.play.game_state import IS_OVER, GameState
from battleship_app.web.components.controls import button, link_button
from battleship_app.web.components.scripts import Scripted
from battleship_app.web.components.text import text
from battleship_app.web.confirmation_state import ConfirmationState
from battleship_app.web.page_state import PageState, server_only
from battleship_app.web.urls import game_url


class AfterMoveState(PageState):
    game_link: rx.Field[str] = rx.field("")
    push_key: rx.Field[str] = rx.field("")

    @rx.event(background=True)
    @server_only
    async def load(self, match_id: str) -> None:
        key = ""
        with suppress(Refusal):  # in an outage, *Notify me* is not offered
            key = await service(PushSender).public_key()
        async with self:
            self.game_link = f"{self._network_site() or self._site()}{game_url(match_id)}"
            self.push_key = key

    @rx.event
    async def subscribe(self, endpoint: str, p256dh: str, auth: str) -> None:
        with self._refusing():
            await service(Notices).subscribe(self._tab(), endpoint, p256dh, auth, self._site())
            (await self.get_state(ConfirmationState))._confirm("You will be notified of your turn.")

    @rx.event
    async def unsubscribe(self) -> None:
        with self._refusing():
            await service(Notices).unsubscribe(self._tab())
            (await self.get_state(ConfirmationState))._confirm("You will not be notified any more.")


def start_after_move(view: MatchView) -> Any:
    return AfterMoveState.load(view.match_id) if view.at_own_pace and not view.spectating else None


class _SendButton(Scripted):
    """Opens the share sheet with `text`. Where there is none, it copies the text."""

    library = "$/public/scripts/sharing.js"
    tag = "SendButton"
    text: rx.Var[str]


class _NotifyButton(Scripted):
    """Asks for the browser's permission, and subscribes. Where it cannot, it says what would do."""

    library = "$/public/scripts/notifications.js"
    tag = "NotifyButton"
    server_key: rx.Var[str]
    on_subscribe: rx.EventHandler[passthrough_event_spec(str, str, str)]


_TO_SEND = GameState.words["to_send"].to(str)


def after_move() -> rx.Component:
    """The buttons under the report of the last move."""
    notify = _NotifyButton.create(
        server_key=AfterMoveState.push_key,
        on_subscribe=AfterMoveState.subscribe.temporal,
        class_name="button",
    )
    can_subscribe = AfterMoveState.push_key.bool() & (
        PendingGamesState.notified_of != Coverage.ALL.value
    )
    row = _row(rx.cond(can_subscribe & GameState.moves.bool(), notify))
    return rx.cond(_TO_SEND.bool() & ~IS_OVER & ~GameState.may_claim_win, row)


def after_game() -> rx.Component:
    """The buttons in the result card."""
    return rx.cond(GameState.at_own_pace & ~GameState.spectating, _row())


def stop_notifying() -> rx.Component:
    """For a page's menu."""
    stop = button("Stop notifying", kind="quiet", on_click=AfterMoveState.unsubscribe.temporal)
    return rx.cond(PendingGamesState.notified_of != Coverage.NONE.value, stop)


def stop_notifying_in_game() -> rx.Component:
    return rx.cond(GameState.at_own_pace, stop_notifying())


def _row(*more: rx.Component) -> rx.Component:
    next_url, link = PendingGamesState.next_game_url, AfterMoveState.game_link
    send = _SendButton.create(
        text("Send your move"), text=f"{_TO_SEND} {link}", class_name="button"
    )
    return rx.el.div(
        rx.cond(_TO_SEND.bool() & link.bool(), send),
        *more,
        rx.cond(next_url, link_button("Next game", next_url, kind="primary")),
        class_name="after-move",
    )
