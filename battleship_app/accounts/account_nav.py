"""The header's last item: the player's avatar and name with *Log out*, or else *Log in*."""

import reflex as rx

from battleship_app.accounts.account_form import PostForm, form_error
from battleship_app.accounts.account_state import AccountState
from battleship_app.accounts.player_actions import avatar
from battleship_app.web.components.controls import button
from battleship_app.web.components.text import verbatim
from battleship_app.web.page_state import PageState


def account_nav() -> rx.Component:
    log_out = PostForm.create(
        rx.el.a(
            rx.cond(AccountState.me["id"], avatar(AccountState.me)),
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
