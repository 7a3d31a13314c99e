"""The rules, short enough to read before the first shot."""

import reflex as rx

_STEPS = (
    "Each side has a hidden fleet, placed at random. Ships may touch.",
    "Take turns to fire: click a cell in the enemy waters, or use the arrow keys and Enter.",
    "A ship goes down once each of its cells is struck. Sink the whole fleet to win.",
    "Between turns both fleets are hidden, so you can swap seats.",
)
_MARKS = (("ship", "Ship"), ("miss", "Miss"), ("hit", "Hit"), ("sunk", "Sunk"))


def how_to_play() -> rx.Component:
    return rx.fragment(
        rx.el.ol(*map(rx.el.li, _STEPS), class_name="steps"),
        rx.el.ul(
            *(
                rx.el.li(rx.el.span(class_name=f"swatch swatch-{mark}"), label)
                for mark, label in _MARKS
            ),
            class_name="legend",
            aria_label="Marks on the grid",
        ),
    )
