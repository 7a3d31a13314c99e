"""The pages to register, log in and reset a password."""

from typing import Any

import reflex as rx

from battleship_app.accounts.account_form import account_field, account_form, hidden_field
from battleship_app.accounts.account_state import AccountState
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.components.text import text

PASSWORD_HINT = "8 to 256 characters."
USERNAME_HINT = "2 to 20 characters. Other players see it."


def register_page() -> rx.Component:
    form = account_form(
        "register",
        account_field("register", "Username", "username", fills="nickname", hint=USERNAME_HINT),
        account_field("register", "Email", "email", fills="username", input_mode="email"),
        account_field("register", "Password", "password", fills="new-password", hint=PASSWORD_HINT),
        hidden_field("next", AccountState.next),
        hidden_field("link", AccountState.sign_up_token),
        submit="Create account",
    )
    return _page(
        "Create an account",
        _why_an_account(),
        rx.cond(
            AccountState.why_closed, rx.el.p(text(AccountState.why_closed), role="alert"), form
        ),
        rx.el.p("Have one already? ", rx.el.a("Log in", href=AccountState.login_url)),
    )


def login_page() -> rx.Component:
    register = rx.cond(
        AccountState.why_closed,
        text("Ask the host for a sign-up link."),
        rx.el.a("Create account", href=AccountState.register_url),
    )
    return _page(
        "Log in",
        _why_an_account(),
        rx.el.p("New here? ", register),
        account_form(
            "login",
            account_field("login", "Email", "email", fills="username", hint="Or your username."),
            account_field("login", "Password", "password", fills="current-password"),
            hidden_field("next", AccountState.next),
            submit="Log in",
        ),
        rx.el.p(rx.el.a("Forgot password?", href="/forgot-password")),
    )


def _why_an_account() -> rx.Component:
    why = rx.el.p(
        "“Play online” needs an account: its games are rated, and opponents see your name. "
        "You go straight there afterwards. To play a friend without one, ",
        rx.el.a("send an invite from the front page", href="/"),
        ".",
    )
    members_only = rx.el.p("Log in to see this site’s players.")
    leads_to = AccountState.next.startswith
    is_about_players = leads_to("/leaderboard") | leads_to("/player/")
    return rx.cond(
        leads_to("/queue"),
        why,
        rx.cond(is_about_players & AccountState.why_closed.bool(), members_only),
    )


def forgot_password_page() -> rx.Component:
    return _page(
        "Forgot your password?",
        rx.cond(
            AccountState.sends_mail,
            rx.el.p("We will mail you a link to choose a new one."),
            rx.el.p("This site sends no mail. Type your email, then ask the host for your link."),
        ),
        account_form(
            "forgot-password",
            account_field("forgot", "Email", "email", fills="email", input_mode="email"),
            submit="Send reset link",
        ),
        rx.el.p(rx.el.a("Back to log in", href="/login")),
    )


def reset_password_page() -> rx.Component:
    form = account_form(
        "reset-password",
        account_field(
            "reset", "New password", "new_password", fills="new-password", hint=PASSWORD_HINT
        ),
        hidden_field("token", AccountState.token),
        submit="Set password",
    )
    expired = rx.fragment(
        rx.el.p("This link has expired or has been used.", role="alert"),
        rx.el.p(rx.el.a("Ask for a new one", href="/forgot-password")),
    )
    return _page("Choose a new password", rx.cond(AccountState.token, form, expired))


def _page(title: str, *content: Any) -> rx.Component:
    card = rx.el.div(heading(title), *content, class_name="card narrow-card", data_screen=title)
    return frame(rx.cond(rx.State.is_hydrated & AccountState.loaded, card), account=False)
