"""A grid with its labels, ships and shots. Data goes in, and the clicked cell comes out."""

from collections.abc import Callable, Sequence
from string import ascii_uppercase
from typing import Any

import reflex as rx

from battleship_app.components.battleship.ships import hull, roster
from battleship_app.components.how_to_play import swatches
from battleship_app.states.battleship.boards import CELL_STATES, BoardData, ShipData
from battleship_app.states.battleship.heat import Heat

OnCell = Callable[[rx.Var[str], rx.Var[str]], Any]
"""Takes a cell's name and its state."""


def board(
    data: rx.vars.ObjectVar[BoardData],
    ships: rx.Var[Sequence[ShipData]],
    fleet: rx.Var[Sequence[ShipData]],
    side: str,
    *,
    on_cell: OnCell | None = None,
    armed: rx.Var[bool] | bool = False,
    overlay: rx.Component | None = None,
    foot: rx.Component | None = None,
    head: rx.Component | None = None,
    heat: Any = None,
) -> rx.Component:
    """`side` is own or enemy. An `armed` board shows a cross-hair; board.js moves the focus.

    `heat` may be empty, and then nothing is tinted.
    """
    size = data.cells.length()
    return rx.el.section(
        rx.el.header(rx.el.h2(data.title), head, rx.el.span(data.tally), class_name="board-head"),
        _axis("letters", data, _letter),
        _axis("numbers", data, lambda index: index + 1),
        rx.el.div(
            rx.el.svg(
                rx.foreach(ships, hull),
                view_box=f"0 0 {size} {size}",
                class_name="sea-ships",
                aria_hidden="true",
            ),
            rx.el.div(
                rx.foreach(data.cells, lambda marks, row: _row(data, marks, row, on_cell, heat)),
                role="grid",
                aria_label=data.title,
                data_board=side,
                class_name="grid",
            ),
            overlay,
            class_name="sea",
            # Another player's waters are a new grid: no focus or animation carries over.
            key=data.title,
        ),
        roster(fleet, f"{data.title}: ships", data.sunk),
        foot,
        class_name=f"board board-{side}",
        style={"--size": size},
        data_armed=armed,
        data_fresh=data.fresh,
    )


def legend() -> rx.Component:
    return swatches(ship="Ship", miss="Miss", hit="Hit", sunk="Sunk")


def _letter(column: rx.Var[int]) -> rx.Var[str]:
    return rx.Var.create(ascii_uppercase)[column.to(int)]


def _axis(
    name: str, data: rx.vars.ObjectVar[BoardData], label: Callable[[Any], Any]
) -> rx.Component:
    return rx.el.div(
        rx.foreach(data.cells, lambda _, index: rx.el.span(label(index))),
        class_name=f"axis axis-{name}",
        aria_hidden="true",
    )


def _row(
    data: rx.vars.ObjectVar[BoardData],
    marks: rx.Var[str],
    row: rx.Var[int],
    on_cell: OnCell | None,
    heat: Any,
) -> rx.Component:
    def cell(mark: rx.Var[str], column: rx.Var[int]) -> rx.Component:
        state = rx.Var.create(CELL_STATES)[mark].to(str)
        name = rx.Var.create(f"{_letter(column)}{row.to(int) + 1}")
        last = data.last.contains(name)
        tab_stop = rx.cond(data.last, data.last.to(list[str])[0], "A1") == name
        label = f"{name}, {state}{rx.cond(last, ', last shot', '')}"
        tint = None
        if heat is not None:
            tint, chance = _tint(heat.to(Heat), row * data.cells.length() + column, name)
            label += chance
        return rx.el.button(
            tint,
            type="button",
            role="gridcell",
            aria_label=label,
            tab_index=rx.cond(tab_stop, 0, -1),
            class_name=rx.cond(last, "cell is-last", "cell"),
            data_cell=name,
            data_state=state,
            on_click=on_cell(name, state) if on_cell else None,
        )

    return rx.el.div(rx.foreach(marks.to(str).split(), cell), role="row", class_name="row")


def _tint(heat: Any, number: Any, name: rx.Var[str]) -> tuple[rx.Component, str]:
    """A cell's part of the heat map, and the same in words."""
    odds = heat.odds.to(list[int])[number]
    has_odds = heat.odds.bool() & (odds >= 0)
    is_best = heat.best.to(list[str]).contains(name)
    tint = rx.el.span(
        class_name="tint", style={"--heat": odds / heat.top}, data_odds=odds, data_best=is_best
    )
    words = rx.cond(has_odds, f", {odds}% chance{rx.cond(is_best, ', the best', '')}", "")
    return rx.cond(has_odds, tint), f"{words}"
