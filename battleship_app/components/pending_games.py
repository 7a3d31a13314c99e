"""Banners that link to the player's pending online games, invites and rematch offers."""

import reflex as rx

from battleship_app.components.controls import actions, button, link_button
from battleship_app.components.effects import on_rise, sound
from battleship_app.components.text import text, with_names
from battleship_app.presenters.pending_games import PendingGame
from battleship_app.states.account import ACCOUNT_DELETED
from battleship_app.states.pending_games import PendingGamesState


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
    """A sign in the header. The lobby has a banner."""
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
