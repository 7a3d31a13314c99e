"""The layout of every page: the header, and the notices at the bottom."""

from typing import Any

import reflex as rx

from battleship_app.components.account_form import PostForm, form_error
from battleship_app.components.avatar import avatar
from battleship_app.components.controls import button
from battleship_app.components.effects import sound_button
from battleship_app.components.pending_games import kept_place, pending_games
from battleship_app.components.scripts import (
    connection_lost,
    late_refusals,
    overdue,
    page_busy,
    page_hidden,
)
from battleship_app.components.social.panels import panel, panel_buttons, with_listed_names
from battleship_app.components.social.questions import confirmation, questions
from battleship_app.components.text import text, verbatim
from battleship_app.components.transfer_offer import transfer_offer
from battleship_app.states.page import PageState
from battleship_app.states.social import SocialState


def frame(
    *content: rx.Component,
    subtitle: Any = "",
    tools: tuple[Any, ...] = (),
    account: bool = True,
    with_banners: bool = True,
    clock_runs: Any = False,
    with_offer: Any = True,
) -> rx.Component:
    """`clock_runs` says that the server counts a clock on this page even while it is offline."""
    return rx.el.div(
        rx.el.header(
            rx.el.a(
                rx.el.img(src="/favicon.svg", alt=""),
                verbatim("Battleship"),
                href="/",
                class_name="brand",
            ),
            text(subtitle, class_name="subtitle"),
            rx.el.div(
                kept_place() if with_banners else None,
                *tools,
                rx.el.a("Daily", href="/daily", class_name="nav nav-daily") if account else None,
                rx.el.a("Record", href="/record", class_name="nav nav-record") if account else None,
                rx.el.a("Leaderboard", href="/leaderboard", class_name="nav") if account else None,
                sound_button(),
                panel_buttons(),
                _account() if account else None,
                class_name="tools",
            ),
            class_name="site-header",
        ),
        panel(),
        rx.el.main(
            pending_games() if with_banners else None,
            rx.cond(with_offer, transfer_offer()),
            *content,
            with_listed_names(_notice(clock_runs)),
        ),
        rx.cond(~SocialState.panel.bool(), confirmation(class_name="notice")),
        questions(),
        rx.cond(page_busy, rx.el.div(class_name="busy-bar", data_pending=True)),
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
            verbatim(PageState.username),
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


def _notice(clock_runs: Any) -> rx.Component:
    def notice(words: Any, kind: str, key: Any) -> rx.Component:
        return rx.el.p(text(words), role="alert", class_name=f"notice {kind}", key=key)

    offline = rx.cond(
        clock_runs,
        "The connection is down, and the clock is still running. Reconnecting…",
        "The connection is down. Reconnecting…",
    )
    trouble = rx.cond(connection_lost, offline, "No answer from the server yet. Still trying…")
    return rx.cond(
        connection_lost | overdue,
        notice(trouble, "notice-lasting", "trouble"),
        rx.cond(
            late_refusals,
            notice(late_refusals, "notice-lasting", "late"),
            rx.cond(PageState.alert, notice(PageState.alert, "", PageState.alert_number)),
        ),
    )
