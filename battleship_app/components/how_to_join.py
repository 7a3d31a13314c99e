"""A link's QR code, and the short code that leads to the same place."""

from typing import Any

import reflex as rx

from battleship_app.components.text import verbatim


def how_to_join(address: Any, qr_code: Any, code: Any, *more: rx.Component) -> rx.Component:
    return rx.el.section(
        rx.el.p("Scan this, or go to ", rx.el.b(verbatim(address))),
        rx.el.img(src=qr_code, alt="The link as a QR code"),
        verbatim(code, class_name="join-code", data_code=code),
        *more,
        class_name="card how-to-join",
        aria_label="How to join",
    )
