"""A chat's message list and its input field."""

from typing import Any

import reflex as rx

from battleship_app.web.components.controls import button
from battleship_app.web.components.scripts import Scripted
from battleship_app.web.components.text import UNTRANSLATED, text
from battleship_app.web.components.timers import When
from battleship_app.web.message_data import Message

PASTE_ROOM = 4
"""A field holds this many times a message's limit, so a long paste can be shortened in it."""
_SCRIPT = "$/public/scripts/messages.js"


class _DraftInput(rx.el.Input):
    library = _SCRIPT
    tag = "DraftInput"

    recipient: rx.Var[str]


class UnsentMessages(Scripted):
    """The messages to `recipient` that are on their way, or were refused. It goes last in a log."""

    library = _SCRIPT
    tag = "UnsentMessages"

    recipient: rx.Var[str]
    author: rx.Var[str]


def log(label: Any, *content: rx.Component | None) -> rx.Component:
    """The outer box is a reversed column, which keeps it scrolled to the newest message."""
    return rx.el.div(rx.el.div(*content), role="log", aria_label=label, tab_index=0)


def message(said: rx.vars.ObjectVar[Message], if_theirs: rx.Component) -> rx.Component:
    return rx.el.p(
        rx.el.bdi(said.name, custom_attrs={**UNTRANSLATED}),
        " ",
        rx.el.bdi(text(said.text)),
        rx.cond(said.at, When.create(at=said.at)),
        rx.cond(~said.own, if_theirs),
        data_own=said.own,
        key=said.id,
    )


def composer(to: Any, longest: int, on_send: Any) -> rx.Component:
    """A refused message goes back into its field."""
    return rx.el.form(
        _DraftInput.create(
            name="message",
            aria_label="Message",
            placeholder="Message",
            max_length=PASTE_ROOM * longest,
            auto_complete="off",
            required=True,
            recipient=to,
        ),
        button("Send", type="submit", data_resend="anywhere"),
        on_submit=on_send,
        reset_on_submit=True,
        class_name="field composer",
    )
