"""The cells of any board, and their labels. board.js moves the focus among them."""

from collections.abc import Callable, Mapping
from string import ascii_uppercase
from typing import Any, NamedTuple

import reflex as rx

from battleship_app.web.components.scripts import Scripted

_SCRIPT = "$/public/scripts/board.js"


class _Grid(Scripted):
    library = _SCRIPT
    tag = "Grid"


class _Row(Scripted):
    library = _SCRIPT
    tag = "Row"

    row: rx.Var[int]


class _Axis(Scripted):
    library = _SCRIPT
    tag = "Axis"

    kind: rx.Var[str]
    count: rx.Var[int]


class GridCell(NamedTuple):
    name: rx.Var[str]
    row: Any
    column: Any
    mark: rx.Var[str]
    state: rx.Var[str]
    is_last: rx.Var[bool]


class Look(NamedTuple):
    words: str
    """What a screen reader says after the cell's name."""
    content: rx.Component | None = None


OnCell = Callable[[GridCell], Any]
Shade = Callable[[GridCell], Look]
"""Adds to a cell's own look, as a heat map does."""


def grid(
    rows: Any,
    states: Mapping[str, str],
    side: rx.Var[str] | str,
    label: Any,
    last: Any,
    look: Callable[[GridCell], Look],
    on_cell: OnCell | None,
) -> rx.Component:
    """`rows` are strings, with a key of `states` for each cell. `last` names the newest cells."""

    def button(mark: rx.Var[str], row: rx.Var[int], column: rx.Var[int]) -> rx.Component:
        name = rx.Var.create(f"{letter(column)}{row.to(int) + 1}")
        state = rx.Var.create(dict(states))[mark].to(str)
        cell = GridCell(name, row, column, mark, state, last.contains(name))
        words, content = look(cell)
        return rx.el.button(
            content,
            type="button",
            role="gridcell",
            aria_label=f"{name}, {words}",
            tab_index=rx.cond(rx.cond(last, last.to(list[str])[0], "A1") == name, 0, -1),
            class_name=rx.cond(cell.is_last, "cell is-last", "cell"),
            data_cell=name,
            data_state=state,
            on_click=on_cell(cell) if on_cell else None,
        )

    def line(marks: rx.Var[str], row: rx.Var[int]) -> rx.Component:
        cells = rx.foreach(marks.to(str).split(), lambda mark, column: button(mark, row, column))
        return _Row.create(cells, row=row.to(int))

    return _Grid.create(
        rx.foreach(rows, line), aria_label=label, data_board=side, class_name="grid"
    )


def axes(rows: Any) -> tuple[rx.Component, rx.Component]:
    first_row = rx.cond(rows, rows.to(list[str])[0], "").to(str).split()
    return (
        _Axis.create(kind="letters", count=first_row.length()),
        _Axis.create(kind="numbers", count=rx.cond(rows, rows.to(list[str]).length(), 0)),
    )


def letter(column: rx.Var[int]) -> rx.Var[str]:
    return rx.Var.create(ascii_uppercase)[column.to(int)]
