"""Parts of every page that depend on the social State, and are not panels."""

import reflex as rx

from battleship_app.components.account_form import PostForm, form_error
from battleship_app.components.controls import button
from battleship_app.components.social.player_actions import avatar
from battleship_app.components.social.questions import confirmation
from battleship_app.components.text import verbatim
from battleship_app.states.page import PageState
from battleship_app.states.social import SocialState


def account_nav() -> rx.Component:
    """The player's avatar and name with *Log out*, or else *Log in*."""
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


def page_confirmation() -> rx.Component:
    """While a panel is open, it shows the confirmation itself."""
    return rx.cond(~SocialState.panel.bool(), confirmation(class_name="notice"))
