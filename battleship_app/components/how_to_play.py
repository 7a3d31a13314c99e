"""The rules in a few steps, and what the marks on a board mean."""

from collections.abc import Sequence

import reflex as rx

from battleship_app.components.text import text


def how_to_play(steps: rx.Var[Sequence[str]] | list[str], legend: rx.Component) -> rx.Component:
    return rx.fragment(
        rx.el.ol(rx.foreach(steps, lambda step: rx.el.li(text(step))), class_name="steps"), legend
    )


def swatches(**labels: str) -> rx.Component:
    return rx.el.ul(
        *(
            rx.el.li(rx.el.span(class_name=f"swatch swatch-{mark}"), label)
            for mark, label in labels.items()
        ),
        class_name="legend",
        aria_label="Marks on the board",
    )
