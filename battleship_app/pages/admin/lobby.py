"""The lobby's link to the host's page, which only an admin gets."""

import reflex as rx

from battleship_app.components.controls import link_button
from battleship_app.components.text import text
from battleship_app.states.admin import AdminState


def admin_card() -> rx.Component:
    card = rx.el.section(
        rx.el.div(rx.el.h2("Your site"), text(AdminState.open_reports)),
        link_button("Admin", "/admin"),
        class_name="card lobby-row",
    )
    return rx.cond(AdminState.open_reports, card)
