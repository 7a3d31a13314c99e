"""The dialog that reports a player, and how any dialog learns which player it is about."""

from typing import Any

import reflex as rx

from battleship_app.accounts.account_form import hidden_field
from battleship_app.accounts.reports.report_state import ReportState
from battleship_app.accounts.reports.reports import LONGEST_NOTE, Place
from battleship_app.web.components.controls import actions, button, cancel_button, dialog
from battleship_app.web.components.fields import text_field
from battleship_app.web.components.scripts import from_hook
from battleship_app.web.components.text import text

ASKED = from_hook("askedPlayer", "$/public/scripts/asked_player.js").to(dict[str, str])
"""The `data-asks-*` attributes of the button that last opened a dialog."""


def asking_button(label: str, dialog: str, key: Any, name: Any) -> rx.Component:
    """Opens a dialog that finds its subject in ASKED."""
    return button(label, data_opens=dialog, data_asks_id=key, data_asks_name=name)


def asked_target() -> dict[str, Any]:
    """What the Block dialog reports, if asked to: the same as the Report button would."""
    place_and_key = ASKED["place"].to(str).split(" ")
    return {"place": place_and_key[0], "key": place_and_key[1], "message": ASKED["message"]}


def report_dialog() -> rx.Component:
    what_is_sent = rx.cond(
        ASKED["message"].bool() | (ASKED["place"] == Place.GAME.value),
        "The site’s host will see their name, and the messages around this point.",
        rx.cond(
            ASKED["place"] == Place.CONTEST_NAME.value,
            "The site’s host will see this name, and which player made the contest.",
            "The site’s host will see their name, and any picture.",
        ),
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
