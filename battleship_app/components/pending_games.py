"""What is waiting for the player online, with the way to it."""

import reflex as rx

from battleship_app.components.controls import link_button
from battleship_app.presenters.pending_games import PendingGame
from battleship_app.states.pending_games import PendingGamesState


def pending_games() -> rx.Component:
    return rx.el.div(
        rx.foreach(PendingGamesState.calls, _call),
        class_name="pending-games",
        aria_live="assertive",
    )


def _call(call: rx.vars.ObjectVar[PendingGame]) -> rx.Component:
    return rx.el.div(
        rx.el.strong(call.text),
        link_button(call.action, call.url, kind="primary"),
        class_name="banner",
    )
