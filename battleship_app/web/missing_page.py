"""The screen for a page, game, invite or player that does not exist."""

from typing import Any

import reflex as rx

from battleship_app.web.components.controls import actions, link_button
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.components.text import text


def missing(
    title: Any, detail: Any, *extra_actions: rx.Component, lobby_button: Any = "primary"
) -> rx.Component:
    return rx.el.div(
        heading(text(title)),
        rx.el.p(text(detail), class_name="lead"),
        actions(
            link_button("Go to the lobby", "/", kind=lobby_button),
            *extra_actions,
        ),
        class_name="missing",
        data_phase="missing",
        data_screen="missing",
    )


def not_found_page() -> rx.Component:
    return frame(no_such_page())


def no_such_page() -> rx.Component:
    return missing("No such page", "These waters are not on any chart.")
