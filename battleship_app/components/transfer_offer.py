"""Asks an account whether what its browser did as a guest is theirs."""

import reflex as rx

from battleship_app.components.controls import actions, button
from battleship_app.components.text import text, with_names
from battleship_app.presenters.transfer_offer import OfferLine
from battleship_app.states.transfer import TransferState


def transfer_offer() -> rx.Component:
    form = rx.el.form(
        rx.el.div(
            rx.el.h2("Are these yours?", custom_attrs={"id": "transfer-title"}),
            rx.el.p("Someone did them here without logging in."),
            rx.el.ul(rx.foreach(TransferState.offered, _line)),
        ),
        actions(
            button("Bring them over", kind="primary", type="submit"),
            button("Not mine", on_click=TransferState.leave_with_browser.temporal),
        ),
        on_submit=TransferState.bring_over.temporal,
        aria_labelledby="transfer-title",
        class_name="transfer-offer",
    )
    return rx.cond(TransferState.offered, form)


def _line(line: rx.vars.ObjectVar[OfferLine]) -> rx.Component:
    return rx.el.li(
        rx.el.label(
            rx.el.input(type="checkbox", name=line.part, default_checked=True),
            with_names(line.names, text(line.text)),
        ),
        data_offered=line.part,
        key=line.part,
    )
