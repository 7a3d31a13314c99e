"""A Battleship grid with its labels, ships and shots."""

from collections.abc import Sequence
from typing import Any

import reflex as rx

from battleship_app.components.battleship.ships import hull, roster
from battleship_app.components.grid import GridCell, Look, OnCell, axes, grid
from battleship_app.components.how_to_play import swatches
from battleship_app.computer.battleship.heat import Heat
from battleship_app.presenters.battleship.boards import CELL_STATES, BoardData, ShipData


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

    `heat` may be empty, and then no heat map is drawn.
    """
    size = data.cells.length()

    def look(cell: GridCell) -> Look:
        words = f"{cell.state}{rx.cond(cell.is_last, ', last shot', '')}"
        if heat is None:
            return Look(words)
        shading, chance = _heat_cell(heat.to(Heat), cell.row * size + cell.column, cell.name)
        return Look(words + chance, shading)

    return rx.el.section(
        rx.el.header(rx.el.h2(data.title), head, rx.el.span(data.tally), class_name="board-head"),
        *axes(data.cells),
        rx.el.div(
            rx.el.svg(
                rx.foreach(ships, hull),
                view_box=f"0 0 {size} {size}",
                class_name="sea-ships",
                aria_hidden="true",
            ),
            grid(data.cells, CELL_STATES, side, data.title, data.last, look, on_cell),
            overlay,
            class_name="sea",
            # Remount for another player's grid, so that no focus or animation carries over.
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
    return swatches(ship="Ship", miss="Miss", hit="Hit", sunk="Sunk", played="Last shot")


def _heat_cell(heat: Any, number: Any, name: rx.Var[str]) -> tuple[rx.Component, str]:
    """A cell's part of the heat map, and its text for screen readers."""
    odds = heat.odds.to(list[int])[number]
    has_odds = heat.odds.bool() & (odds >= 0)
    is_best = heat.best.to(list[str]).contains(name)
    shading = rx.el.span(
        class_name="heat-cell", style={"--heat": odds / heat.top}, data_odds=odds, data_best=is_best
    )
    words = rx.cond(has_odds, f", {odds}% chance{rx.cond(is_best, ', the best', '')}", "")
    return rx.cond(has_odds, shading), f"{words}"
