"""What surrounds every page: the header, and the notices at the foot."""

from typing import Any

import reflex as rx

from battleship_app.components.scripts import connection_lost
from battleship_app.states.page import PageState


def frame(*content: rx.Component, subtitle: Any = "", tools: tuple[Any, ...] = ()) -> rx.Component:
    return rx.el.div(
        rx.el.header(
            rx.el.a(
                rx.el.img(src="/favicon.svg", alt=""),
                rx.el.span("Battleship"),
                href="/",
                class_name="brand",
            ),
            rx.el.span(subtitle, class_name="subtitle"),
            rx.el.div(*tools, class_name="tools"),
            class_name="masthead",
        ),
        rx.el.main(*content, _notice()),
        class_name="page",
    )


def heading(*content: Any, **props: Any) -> rx.Component:
    """A screen's title. focus.js moves the focus here, where a held key can do no harm."""
    return rx.el.h1(*content, tab_index=-1, **props)


def _notice() -> rx.Component:
    return rx.cond(
        connection_lost,
        rx.el.p(
            "The connection is down. Your game is saved; reconnecting…",
            role="alert",
            class_name="notice notice-offline",
        ),
        rx.cond(
            PageState.alert,
            rx.el.p(PageState.alert, role="alert", class_name="notice", key=PageState.alert_number),
        ),
    )
