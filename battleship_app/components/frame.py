"""The layout of every page: the header, and the notices at the bottom."""

from typing import Any

import reflex as rx

from battleship_app.components.account_form import PostForm, form_error
from battleship_app.components.avatar import avatar
from battleship_app.components.controls import button
from battleship_app.components.pending_games import pending_games
from battleship_app.components.scripts import connection_lost, page_hidden
from battleship_app.components.social.panels import panel, panel_buttons
from battleship_app.states.page import PageState
from battleship_app.states.social import SocialState


def frame(
    *content: rx.Component,
    subtitle: Any = "",
    tools: tuple[Any, ...] = (),
    account: bool = True,
    with_calls: bool = True,
) -> rx.Component:
    return rx.el.div(
        rx.el.header(
            rx.el.a(
                rx.el.img(src="/favicon.svg", alt=""),
                rx.el.span("Battleship"),
                href="/",
                class_name="brand",
            ),
            rx.el.span(subtitle, class_name="subtitle"),
            rx.el.div(
                *tools,
                rx.el.a("Leaderboard", href="/leaderboard", class_name="nav") if account else None,
                panel_buttons(),
                _account() if account else None,
                class_name="tools",
            ),
            class_name="site-header",
        ),
        panel(),
        rx.el.main(pending_games() if with_calls else None, *content, _notice()),
        class_name=rx.cond(connection_lost, "page is-offline", "page"),
        hidden=page_hidden,
    )


def heading(*content: Any, **props: Any) -> rx.Component:
    """A screen's title. focus.js moves the focus here, where a held key triggers nothing."""
    return rx.el.h1(*content, tab_index=-1, **props)


def _account() -> rx.Component:
    log_out = PostForm.create(
        rx.el.a(
            rx.cond(SocialState.me["id"], avatar(SocialState.me)),
            rx.el.span(PageState.username),
            href="/profile",
            title="Your profile",
        ),
        form_error("form", class_name="notice"),
        button("Log out", type="submit"),
        action="/account/logout",
        class_name="account-nav",
    )
    log_in = rx.el.a(
        "Log in", href=PageState.login_url, class_name="button button-plain account-nav"
    )
    return rx.cond(rx.State.is_hydrated, rx.cond(PageState.username, log_out, log_in))


def _notice() -> rx.Component:
    return rx.cond(
        connection_lost,
        rx.el.p(
            "The connection is down. Nothing is lost; reconnecting…",
            role="alert",
            class_name="notice notice-offline",
        ),
        rx.cond(
            PageState.alert,
            rx.el.p(PageState.alert, role="alert", class_name="notice", key=PageState.alert_number),
        ),
    )
