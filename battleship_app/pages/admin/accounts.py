"""An account on the host's page, with what can be done to it, and the dialogs for that."""

from typing import Any

import reflex as rx

from battleship_app.components.avatar import avatar, name_link
from battleship_app.components.controls import actions, button, cancel_button, dialog, question
from battleship_app.components.fields import text_field
from battleship_app.components.social.questions import ASKED, asking_button
from battleship_app.components.text import text, verbatim, with_names
from battleship_app.presenters.admin_page import AccountEntry
from battleship_app.presenters.contests.new_contest import LENGTHS
from battleship_app.presenters.public_profile import ProfileData
from battleship_app.services.accounts.admin import MUTE_HOURS
from battleship_app.states.admin import AdminState


def account_row(entry: Any) -> rx.Component:
    account = entry.to(AccountEntry)
    profile = account.profile.to(ProfileData)

    def asking(label: str, name: str) -> rx.Component:
        return asking_button(label, name, profile.id, profile.name)

    unmute = button("Unmute", on_click=AdminState.mute_account(profile.id, 0).temporal)
    unban = button("Unban", on_click=AdminState.set_banned(profile.id, False).temporal)
    return rx.el.div(
        avatar(profile),
        rx.el.div(
            name_link(profile),
            rx.el.small(verbatim(account.email)),
            rx.cond(account.marks, rx.el.small(text(account.marks), class_name="account-marks")),
        ),
        rx.el.div(
            rx.cond(account.has_picture, asking("Remove picture", "remove-picture")),
            asking("Rename", "rename-account"),
            rx.cond(account.is_muted, unmute, asking("Mute", "mute")),
            rx.cond(account.is_banned, unban, rx.cond(~account.is_admin, asking("Ban", "ban"))),
            class_name="admin-buttons",
        ),
        class_name="admin-row",
        data_account=profile.name,
        key=profile.id,
    )


def account_dialogs() -> rx.Component:
    key, name = ASKED["id"], ASKED["name"]
    mutes = (
        button(
            LENGTHS[hours], data_closes=True, on_click=AdminState.mute_account(key, hours).temporal
        )
        for hours in MUTE_HOURS
    )
    return with_names(
        [name],
        question(
            "ban",
            f"Ban {name}?",
            "They are logged out, resign their game, and are hidden. You can unban them later.",
            confirm="Ban",
            on_confirm=AdminState.set_banned(key, True).temporal,
        ),
        dialog(
            "mute",
            f"Mute {name}?",
            rx.el.p("They can play, but write no messages, for:"),
            actions(cancel_button(), *mutes),
        ),
        question(
            "remove-picture",
            f"Remove the picture of {name}?",
            "It is deleted, and they get the default one.",
            confirm="Remove picture",
            on_confirm=AdminState.remove_picture(key).temporal,
        ),
        rename_dialog("rename-account", AdminState.rename_account),
    )


def rename_dialog(name: str, handler: Any) -> rx.Component:
    form = rx.el.form(
        text_field("New name", "name", required=True, max_length=200),
        actions(cancel_button(), button("Rename", kind="primary", type="submit", data_closes=True)),
        on_submit=lambda form: handler(ASKED["id"], form).temporal,
        reset_on_submit=True,
    )
    return dialog(name, f"Rename {ASKED['name']}", form)
