"""The numbers on the end screen."""

from collections.abc import Sequence

import reflex as rx

from battleship_app.components.text import text, verbatim
from battleship_app.presenters.protocol import Stat


def scorecard(
    names: rx.Var[Sequence[str]],
    total: rx.vars.ObjectVar[Stat],
    stats: rx.Var[Sequence[Stat]],
    grades: rx.Var[Sequence[Stat]] | None = None,
) -> rx.Component:
    number = total["values"].to(list[str])[0]
    return rx.el.table(
        rx.el.caption(
            rx.el.strong(verbatim(number), data_stat=total["name"]), " ", text(total["label"])
        ),
        rx.el.thead(
            rx.el.tr(rx.el.td(), rx.foreach(names, lambda name: rx.el.th(text(name), scope="col")))
        ),
        rx.el.tbody(rx.foreach(stats, _row)),
        None if grades is None else rx.el.tbody(rx.foreach(grades, _row)),
        class_name="scorecard",
    )


def _row(stat: rx.vars.ObjectVar[Stat]) -> rx.Component:
    return rx.el.tr(
        rx.el.th(text(stat["label"]), scope="row"),
        rx.foreach(
            stat["values"].to(list[str]),
            lambda value, index: rx.el.td(
                verbatim(value), data_stat=stat["name"], data_of=index + 1, data_sign=value[0]
            ),
        ),
    )
