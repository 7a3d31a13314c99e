"""A small line chart. Its labels are text, so they keep their size while the lines stretch."""

from collections.abc import Callable
from typing import Any

import reflex as rx

from battleship_app.web.components.text import text, verbatim
from battleship_app.web.plots import Plot


def plot(
    data: Any, label: Any, *marks: rx.Component, end: Callable[[Any], rx.Component] = text
) -> rx.Component:
    """`end` draws each of the two labels under it."""
    drawn = data.to(Plot)
    return rx.el.div(
        rx.el.div(rx.foreach(drawn.ticks, lambda tick: verbatim(tick)), class_name="plot-ticks"),
        rx.el.svg(
            *marks,
            rx.foreach(
                drawn.lines, lambda line, n: rx.el.svg.polyline(points=line, data_line=n + 1)
            ),
            view_box="0 0 100 100",
            preserve_aspect_ratio="none",
        ),
        rx.el.div(rx.foreach(drawn.ends, lambda each: end(each)), class_name="plot-ends"),
        role="img",
        aria_label=label,
        class_name="plot",
    )
