"""The profile page, where a player edits their own account."""

import reflex as rx

from battleship_app.accounts.account_form import (
    account_field,
    account_form,
    form_sent,
    hidden_field,
)
from battleship_app.accounts.account_state import AccountState
from battleship_app.accounts.auth_pages import PASSWORD_HINT, USERNAME_HINT
from battleship_app.accounts.avatars.processing import LARGEST_FILE, TOO_LARGE
from battleship_app.accounts.player_actions import avatar
from battleship_app.web.components.controls import link_button
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.components.text import text, verbatim


def profile_page() -> rx.Component:
    locked = rx.el.p(text(AccountState.why_name_is_locked), class_name="empty")
    page = rx.el.div(
        rx.el.header(
            heading(verbatim(AccountState.username)),
            link_button("Your ratings and games", AccountState.me["url"]),
            rx.cond(
                AccountState.changed.bool() & ~form_sent & (AccountState.alert_number == 0),
                rx.el.p(text(AccountState.changed), role="status", data_notice=True),
            ),
        ),
        rx.cond(AccountState.pictures_are_on, _card("Your picture", _avatar_forms())),
        _card("Your name", rx.cond(AccountState.why_name_is_locked, locked, _username_form())),
        _card("Your email", _email_form()),
        _card("Your password", _password_form()),
        _card("Leaving", _delete_form()),
        class_name="profile",
        data_screen="profile",
    )
    return frame(rx.cond(rx.State.is_hydrated & AccountState.loaded, page))


def _card(title: str, form: rx.Component) -> rx.Component:
    return rx.el.section(rx.el.h2(title), form, class_name="card")


def _current_password(form: str) -> rx.Component:
    return account_field(form, "Current password", "password", fills="current-password")


def _avatar_forms() -> rx.Component:
    chooser = rx.el.label(
        "Choose a picture",
        rx.el.input(
            type="file",
            accept="image/jpeg,image/png,image/webp,image/gif",
            class_name="visually-hidden",
            data_largest=LARGEST_FILE,
            data_too_large=TOO_LARGE,
        ),
        class_name="button button-plain",
    )
    hint = rx.el.small(f"JPEG, PNG, WebP or GIF. {TOO_LARGE} It is cropped to a square.")
    return rx.el.div(
        rx.cond(AccountState.me["id"], avatar(AccountState.me)),
        account_form("picture", chooser, hint),
        rx.cond(
            AccountState.me["picture"].to(str).endswith(".webp"),
            account_form("remove-picture", submit="Remove picture", kind="quiet"),
        ),
        class_name="avatar-forms",
    )


def _username_form() -> rx.Component:
    field = account_field(
        "username",
        "Username",
        "username",
        fills="nickname",
        hint=USERNAME_HINT,
        default_value=AccountState.username,
    )
    return account_form("username", field, submit="Change username", kind="plain")


def _email_form() -> rx.Component:
    field = account_field(
        "email", "Email", "email", fills="email", default_value=AccountState.email
    )
    return account_form(
        "email", field, _current_password("email"), submit="Change email", kind="plain"
    )


def _password_form() -> rx.Component:
    return account_form(
        "password",
        # This tells a password manager whose password it is.
        hidden_field("account", AccountState.email, auto_complete="username"),
        _current_password("password"),
        account_field(
            "password", "New password", "new_password", fills="new-password", hint=PASSWORD_HINT
        ),
        submit="Change password",
        kind="plain",
    )


def _delete_form() -> rx.Component:
    return account_form(
        "delete",
        rx.el.p(
            "Your account, picture, ratings, friendships and messages are deleted for good, and a "
            "game in progress is resigned. Past opponents keep their games."
        ),
        _current_password("delete"),
        submit="Delete account",
        kind="danger",
        asks=("Delete your account?", "This cannot be undone."),
    )
