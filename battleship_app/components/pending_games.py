"""Banners that link to the player's pending online games, invites and rematch offers."""

import reflex as rx

from battleship_app.components.controls import link_button
from battleship_app.presenters.pending_games import PendingGame
from battleship_app.states.pending_games import PendingGamesState


def pending_games() -> rx.Component:
    return rx.el.div(
        rx.foreach(PendingGamesState.calls, _banner),
        class_name="pending-games",
        aria_live="assertive",
    )


def _banner(game: rx.vars.ObjectVar[PendingGame]) -> rx.Component:
    return rx.el.div(
        rx.el.strong(game.text),
        link_button(game.action, game.url, kind="primary"),
        class_name="banner",
    )
