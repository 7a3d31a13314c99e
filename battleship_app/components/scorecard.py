"""The numbers on the end screen."""

from collections.abc import Sequence

import reflex as rx

from battleship_app.presenters.protocol import Stat


def scorecard(
    names: rx.Var[Sequence[str]], total: rx.vars.ObjectVar[Stat], stats: rx.Var[Sequence[Stat]]
) -> rx.Component:
    number = total["values"].to(list[str])[0]
    return rx.el.table(
        rx.el.caption(rx.el.strong(number, data_stat=total["name"]), " ", total["label"]),
        rx.el.thead(
            rx.el.tr(rx.el.td(), rx.foreach(names, lambda name: rx.el.th(name, scope="col")))
        ),
        rx.el.tbody(rx.foreach(stats, _row)),
        class_name="scorecard",
    )


def _row(stat: rx.vars.ObjectVar[Stat]) -> rx.Component:
    return rx.el.tr(
        rx.el.th(stat["label"], scope="row"),
        rx.foreach(
            stat["values"].to(list[str]),
            lambda value, index: rx.el.td(value, data_stat=stat["name"], data_of=index + 1),
        ),
    )
