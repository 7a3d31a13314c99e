"""A chat's message list and its input field."""

from typing import Any

import reflex as rx

from battleship_app.components.controls import button
from battleship_app.components.scripts import connection_lost
from battleship_app.components.timers import When
from battleship_app.presenters.messages import PASTE_ROOM, Message


class _DraftInput(rx.el.Input):
    library = "$/public/scripts/drafts.js"
    tag = "DraftInput"

    recipient: rx.Var[str]
    unsent: rx.Var[str]


def log(label: Any, *content: rx.Component) -> rx.Component:
    """The outer box is a reversed column, which keeps it scrolled to the newest message."""
    return rx.el.div(rx.el.div(*content), role="log", aria_label=label, tab_index=0)


def message(said: rx.vars.ObjectVar[Message]) -> rx.Component:
    return rx.el.p(
        rx.el.bdi(said.name),
        " ",
        rx.el.bdi(said.text),
        rx.cond(said.at, When.create(at=said.at)),
        data_own=said.own,
        key=said.id,
    )


def composer(to: Any, unsent: rx.Var[str], longest: int, on_send: Any) -> rx.Component:
    return rx.el.form(
        _DraftInput.create(
            name="message",
            aria_label="Message",
            placeholder="Message",
            max_length=PASTE_ROOM * longest,
            auto_complete="off",
            required=True,
            disabled=connection_lost,
            unsent=unsent,
            recipient=to,
        ),
        button("Send", type="submit"),
        on_submit=on_send,
        reset_on_submit=True,
        class_name="field composer",
    )
