"""The Connect Four board (the rack) and its discs."""

from typing import Any

import reflex as rx

from battleship_app.components.grid import GridCell, Look, OnCell, axes, grid
from battleship_app.components.how_to_play import swatches
from battleship_app.components.text import text
from battleship_app.presenters.connect_four.racks import CELL_STATES, LANDING, WINNING, RackData


def rack(data: Any, *, on_cell: OnCell | None = None, armed: Any = False) -> rx.Component:
    """An `armed` rack previews where a disc would land."""
    shown = data.to(RackData)
    names = shown.names.to(list[str])

    def look(cell: GridCell) -> Look:
        wins = rx.Var.create(list(WINNING.values())).contains(cell.mark)
        disc = rx.el.span(
            class_name="disc",
            style={"--row": cell.row},
            data_winning=wins,
            data_landing=cell.mark == LANDING,
        )
        owner = rx.match(cell.state, ("1", names[0]), ("2", names[1]), "empty")
        notes = f"{rx.cond(cell.is_last, ', last disc', '')}{rx.cond(wins, ', winning line', '')}"
        return Look(f"{owner}{notes}", disc)

    def side(name: rx.Var[str], index: Any) -> rx.Component:
        return rx.el.li(
            rx.el.span(class_name=f"swatch swatch-disc_{index + 1}"),
            rx.el.bdi(text(name)),
            data_to_act=shown.to_move == index + 1,
        )

    return rx.el.section(
        rx.el.ul(rx.foreach(names, side), class_name="sides", aria_label="Sides"),
        *axes(shown.cells),
        rx.el.div(
            grid(shown.cells, CELL_STATES, "shared", "The rack", shown.last, look, on_cell),
            class_name="frame",
        ),
        class_name="board rack",
        data_armed=armed,
        data_dropping=shown.to_move,
    )


def legend() -> rx.Component:
    return swatches(disc_1="Player 1", disc_2="Player 2", last_disc="Last disc")
