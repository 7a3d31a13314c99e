"""The rules, short enough to read before the first shot."""

from collections.abc import Sequence

import reflex as rx

_MARKS = (("ship", "Ship"), ("miss", "Miss"), ("hit", "Hit"), ("sunk", "Sunk"))


def how_to_play(steps: rx.Var[Sequence[str]] | list[str]) -> rx.Component:
    return rx.fragment(
        rx.el.ol(rx.foreach(steps, lambda step: rx.el.li(step)), class_name="steps"),
        rx.el.ul(
            *(
                rx.el.li(rx.el.span(class_name=f"swatch swatch-{mark}"), label)
                for mark, label in _MARKS
            ),
            class_name="legend",
            aria_label="Marks on the grid",
        ),
    )
