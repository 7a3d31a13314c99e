"""Asks before a player is blocked, reported or removed as a friend, and says when it is done."""

from typing import Any

import reflex as rx

from battleship_app.components.account_form import hidden_field
from battleship_app.components.controls import actions, button, cancel_button, dialog, question
from battleship_app.components.fields import text_field
from battleship_app.components.scripts import from_hook
from battleship_app.components.text import text, with_names
from battleship_app.services.accounts.reports import LONGEST_NOTE, Place
from battleship_app.states.reporting import ReportState
from battleship_app.states.social import SocialState
from battleship_app.storage.public_profile import ProfileData

ASKED = from_hook("askedPlayer", "$/public/scripts/asked_player.js").to(dict[str, str])


def remove_button(player: Any) -> rx.Component:
    profile = player.to(ProfileData)
    return asking_button("Remove friend", "remove-friend", profile.id, profile.name)


def asking_button(label: str, dialog: str, key: Any, name: Any) -> rx.Component:
    """Opens a dialog that finds its subject in ASKED."""
    return button(label, data_opens=dialog, data_asks_id=key, data_asks_name=name)


def questions() -> rx.Component:
    dialogs = with_names(
        [ASKED["name"]],
        question(
            "block",
            f"Block {ASKED['name']}?",
            "Any friendship ends, and neither of you can write to, invite or be paired with the "
            "other. You can unblock them later.",
            confirm="Block",
            on_confirm=SocialState.block(ASKED["id"]).temporal,
        ),
        question(
            "remove-friend",
            f"Remove {ASKED['name']} from your friends?",
            "Your conversation is hidden until you are friends again.",
            confirm="Remove friend",
            on_confirm=SocialState.remove_friend(ASKED["id"]).temporal,
        ),
        _report_dialog(),
    )
    # The button that opened a dialog is gone afterwards. A new key hands the focus to the heading.
    return rx.el.div(dialogs, key=SocialState.done_number)


def confirmation(**props: Any) -> rx.Component:
    done = SocialState.done
    is_latest = done["text"].bool() & (SocialState.done_after_alert == SocialState.alert_number)
    words = with_names([done["name"]], text(done["text"], key=SocialState.done_number, **props))
    return rx.el.p(rx.cond(is_latest, words), aria_live="polite", data_notice=True)


def _report_dialog() -> rx.Component:
    what_is_sent = rx.cond(
        ASKED["message"].bool() | (ASKED["place"] == Place.GAME.value),
        "The site’s host will see their name, and the messages around this point.",
        "The site’s host will see their name, and any picture.",
    )
    form = rx.el.form(
        rx.el.p(text(what_is_sent), text(" The player is not told.")),
        text_field("What is wrong?", "note", max_length=LONGEST_NOTE, placeholder="Optional"),
        hidden_field("key", ASKED["id"]),
        hidden_field("place", ASKED["place"]),
        hidden_field("message", ASKED["message"]),
        actions(
            cancel_button(), button("Send report", kind="danger", type="submit", data_closes=True)
        ),
        on_submit=ReportState.send_report.temporal,
    )
    return dialog("report", f"Report {ASKED['name']}?", form)
