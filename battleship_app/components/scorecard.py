"""The numbers on the end screen."""

from collections.abc import Sequence

import reflex as rx

from battleship_app.states.end import Score

_ROWS = (
    ("shots", "Shots fired"),
    ("sunk", "Ships sunk"),
    ("accuracy", "Accuracy"),
    ("wins", "Series"),
)


def scorecard(scores: rx.Var[Sequence[Score]], total_shots: rx.Var[int]) -> rx.Component:
    return rx.el.table(
        rx.el.caption(rx.el.strong(total_shots, data_stat="total-shots"), " shots fired in total"),
        rx.el.thead(
            rx.el.tr(
                rx.el.td(), rx.foreach(scores, lambda score: rx.el.th(score["name"], scope="col"))
            )
        ),
        rx.el.tbody(*(_row(scores, stat, label) for stat, label in _ROWS)),
        class_name="scorecard",
    )


def _row(scores: rx.Var[Sequence[Score]], stat: str, label: str) -> rx.Component:
    return rx.el.tr(
        rx.el.th(label, scope="row"),
        rx.foreach(
            scores, lambda score: rx.el.td(score[stat], data_stat=stat, data_of=score["seat"])
        ),
    )
