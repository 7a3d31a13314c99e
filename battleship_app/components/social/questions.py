"""Asks before a player is blocked or a friend removed, and says when it is done."""

from typing import Any

import reflex as rx

from battleship_app.components.controls import button, question
from battleship_app.components.scripts import from_hook
from battleship_app.components.text import text, with_names
from battleship_app.presenters.public_profile import ProfileData
from battleship_app.states.social import SocialState

_ASKED = from_hook("askedPlayer", "$/public/scripts/asked_player.js").to(dict[str, str])


def block_button(player: Any, kind: str = "plain") -> rx.Component:
    return _opener("Block", "block", player, kind)


def remove_button(player: Any) -> rx.Component:
    return _opener("Remove friend", "remove-friend", player, "plain")


def questions() -> rx.Component:
    dialogs = with_names(
        [_ASKED["name"]],
        question(
            "block",
            f"Block {_ASKED['name']}?",
            "Any friendship ends, and neither of you can write to, invite or be paired with the "
            "other. You can unblock them later.",
            confirm="Block",
            on_confirm=SocialState.block(_ASKED["id"]).temporal,
        ),
        question(
            "remove-friend",
            f"Remove {_ASKED['name']} from your friends?",
            "Your conversation is hidden until you are friends again.",
            confirm="Remove friend",
            on_confirm=SocialState.remove_friend(_ASKED["id"]).temporal,
        ),
    )
    # The button that opened a dialog is gone afterwards. A new key hands the focus to the heading.
    return rx.el.div(dialogs, key=SocialState.done["text"])


def confirmation() -> rx.Component:
    done = SocialState.done
    is_latest = done["text"].bool() & (SocialState.done_after_alert == SocialState.alert_number)
    return rx.el.p(
        rx.cond(is_latest, with_names([done["name"]], text(done["text"]))),
        aria_live="polite",
        data_notice=True,
    )


def _opener(label: str, dialog: str, player: Any, kind: str) -> rx.Component:
    profile = player.to(ProfileData)
    return button(
        label, kind=kind, data_opens=dialog, data_asks_id=profile.id, data_asks_name=profile.name
    )
