"""A Battleship grid with its labels, ships and shots."""

from collections.abc import Sequence
from typing import Any

import reflex as rx

from battleship_app.components.battleship.ships import hull, roster
from battleship_app.components.effects import on_rise, sound
from battleship_app.components.grid import GridCell, Look, OnCell, axes, grid
from battleship_app.components.how_to_play import swatches
from battleship_app.components.text import text, verbatim
from battleship_app.computer.battleship.hints import Heat
from battleship_app.presenters.battleship.boards import CELL_STATES, BoardData
from battleship_app.presenters.battleship.callouts import Callout
from battleship_app.presenters.battleship.marks import Marks
from battleship_app.presenters.battleship.ships import ShipData


def board(
    data: rx.vars.ObjectVar[BoardData],
    ships: rx.Var[Sequence[ShipData]],
    fleet: rx.Var[Sequence[ShipData]],
    side: rx.Var[str] | str,
    *,
    on_cell: OnCell | None = None,
    armed: rx.Var[bool] | bool = False,
    overlay: rx.Component | None = None,
    foot: rx.Component | None = None,
    head: rx.Component | None = None,
    heat: Any = None,
    moves: rx.Var[int] | None = None,
) -> rx.Component:
    """`side` is own or enemy. An `armed` board shows a cross-hair; board.js moves the focus.

    `heat` may be empty, and then no heat map is drawn. With `moves`, the number of moves made,
    each new shot here is called out and heard.
    """
    size = data.cells.length()

    def look(cell: GridCell) -> Look:
        named = data["named"].to(dict[str, list[str]])[cell.name]
        on_ship = rx.cond(named, f" on the {named[0]}", "")
        words = f"{cell.state}{on_ship}{rx.cond(cell.is_last, ', last shot', '')}"
        tag = rx.cond(
            named, rx.el.span(class_name="hit-name", title=named[0], data_initials=named[1])
        )
        if heat is None:
            return Look(words, tag)
        shading, chance = _heat_cell(heat.to(Heat), cell.row * size + cell.column, cell.name)
        return Look(words + chance, rx.cond(named, tag, shading))

    return rx.el.section(
        rx.el.header(
            rx.el.h2(text(data.title)),
            head,
            text(data.tally, class_name="tally"),
            class_name="board-head",
        ),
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
        None if moves is None else _callout(data, moves),
        roster(fleet, f"{data.title}: ships", data.sunk),
        foot,
        class_name=f"board board-{side}",
        style={"--size": size},
        data_armed=armed,
        data_fresh=data.fresh,
        data_all_known=data.all_known,
    )


def marks(drawn: Any, data: Any) -> rx.Component:
    """An overlay for the board with this data. The words that go with it say the same."""
    drawn, size = drawn.to(Marks), data.to(BoardData).cells.length()
    paths = (
        rx.el.svg.path(d=drawn[part], class_name=f"marks-{part} {layer}")
        for layer in ("marks-shadow", "")
        for part in ("outline", "rings")
    )
    return rx.cond(
        drawn.outline,
        rx.el.svg(*paths, view_box=f"0 0 {size} {size}", class_name="marks", aria_hidden="true"),
    )


def legend() -> rx.Component:
    return swatches(ship="Ship", miss="Miss", hit="Hit", sunk="Sunk", played="Last shot")


def heat_scale(heat: Any) -> rx.Component:
    return rx.el.span(
        rx.el.span("Chance of a ship:", class_name="heat-key-label"),
        verbatim(rx.cond(heat.odds, f"{heat.low}%", "")),
        rx.el.span(class_name="heat-scale"),
        verbatim(rx.cond(heat.odds, f"{heat.top}%", "")),
        class_name="heat-key",
    )


def _callout(data: rx.vars.ObjectVar[BoardData], moves: rx.Var[int]) -> rx.Component:
    """The status line says the same to a screen reader."""
    shot = data["callout"].to(Callout)
    words = rx.el.div(
        text(shot.word, class_name="callout-word"),
        text(shot.detail, class_name="callout-detail"),
        class_name="callout",
        data_result=shot.result,
        data_sound=shot.sound,
        data_half=rx.cond(shot.row.to(int) * 2 < data.cells.length(), "lower", "upper"),
        aria_hidden="true",
    )
    return on_rise(moves, words, sound(shot.sound), at=shot.move)


def _heat_cell(heat: Any, number: Any, name: rx.Var[str]) -> tuple[rx.Component, str]:
    """A cell's part of the heat map, and its text for screen readers."""
    odds = heat.odds.to(list[int])[number]
    has_odds = heat.odds.bool() & (odds >= 0)
    is_best = heat.best.to(list[str]).contains(name)
    shading = rx.el.span(
        class_name="heat-cell",
        style={"--heat": (odds - heat.low) / (heat.top - heat.low)},
        data_odds=odds,
        data_best=is_best,
        data_labelled=heat.labelled.to(list[int]).contains(number),
    )
    words = rx.cond(has_odds, f", {odds}% chance{rx.cond(is_best, ', the best', '')}", "")
    return rx.cond(has_odds, shading), f"{words}"
