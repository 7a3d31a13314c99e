"""Banners that link to the player's pending online games, invites and rematch offers."""

import reflex as rx

from battleship_app.components.controls import link_button
from battleship_app.components.text import text, with_names
from battleship_app.presenters.pending_games import PendingGame
from battleship_app.presenters.profile_page import ACCOUNT_DELETED
from battleship_app.states.pending_games import PendingGamesState


def pending_games() -> rx.Component:
    deleted = rx.el.p(ACCOUNT_DELETED, class_name="banner")
    return rx.el.div(
        rx.cond(PendingGamesState.account_deleted & (PendingGamesState.alert_number == 0), deleted),
        rx.foreach(PendingGamesState.calls, _banner),
        class_name="pending-games",
        aria_live="assertive",
    )


def _banner(game: rx.vars.ObjectVar[PendingGame]) -> rx.Component:
    return rx.el.div(
        rx.el.strong(with_names([game.opponent], text(game.text))),
        link_button(game.action, game.url, kind="primary"),
        class_name="banner",
    )
