"""What is waiting for the player online, with the way to it."""

import reflex as rx

from battleship_app.states.calls import Call, CallsState


def calls() -> rx.Component:
    return rx.el.div(rx.foreach(CallsState.calls, _call), class_name="calls", aria_live="assertive")


def _call(call: rx.vars.ObjectVar[Call]) -> rx.Component:
    return rx.el.div(
        rx.el.strong(call.text),
        rx.el.a(call.action, href=call.url, class_name="button button-primary"),
        class_name="call",
    )
