"""A Battleship grid with its labels and shots, and the ships on it and under it."""

from collections.abc import Sequence
from typing import Any

import reflex as rx

from battleship_app.play.battleship.board_data import CELL_STATES, BoardData, Callout
from battleship_app.play.battleship.ship_data import ShipData
from battleship_app.play.grid import GridCell, Look, OnCell, Shade, axes, grid
from battleship_app.play.page_parts import swatches
from battleship_app.web.components.effects import on_rise, sound
from battleship_app.web.components.scripts import Scripted
from battleship_app.web.components.text import text


class _ShipArt(Scripted):
    library = "$/public/scripts/ship_art.js"
    tag = "ShipArt"

    name: rx.Var[str]
    pose: rx.Var[str]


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
    shades: Sequence[Shade] = (),
    moves: rx.Var[int] | None = None,
    moves_seen: rx.Var[int] | None = None,
) -> rx.Component:
    """`side` is own or enemy. An `armed` board shows a cross-hair; board.js moves the focus.

    With `moves`, the number of moves made, each new shot here is called out and heard.
    """
    size = data.cells.length()

    def look(cell: GridCell) -> Look:
        named = data["named"].to(dict[str, list[str]])[cell.name]
        on_ship = rx.cond(named, f" on the {named[0]}", "")
        words = f"{cell.state}{on_ship}{rx.cond(cell.is_last, ', last shot', '')}"
        tag = rx.el.span(class_name="hit-name", title=named[0], data_initials=named[1])
        shaded = [shade(cell) for shade in shades]
        words += "".join(each.words for each in shaded)
        return Look(words, rx.cond(named, tag, rx.fragment(*(each.content for each in shaded))))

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
        None if moves is None else _callout(data, moves, moves_seen),
        _roster(fleet, f"{data.title}: ships", data.sunk),
        foot,
        class_name=f"board board-{side}",
        style={"--size": size},
        data_armed=armed,
        data_fresh=data.fresh,
        data_all_known=data.all_known,
    )


def legend() -> rx.Component:
    return swatches(ship="Ship", miss="Miss", hit="Hit", sunk="Sunk", played="Last shot")


def _callout(
    data: rx.vars.ObjectVar[BoardData], moves: rx.Var[int], moves_seen: rx.Var[int] | None
) -> rx.Component:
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
    return on_rise(moves, words, sound(shot.sound), at=shot.move, since=moves_seen)


def hull(ship: rx.vars.ObjectVar[ShipData]) -> rx.Component:
    """A ship's drawing. A shape with none is one path stroked four times, each more narrowly."""
    plain = (
        rx.el.svg.path(d=ship.keel, class_name=layer)
        for layer in ("ship-shadow", "ship-rim", "ship-hull", "ship-deck")
    )
    return rx.el.svg.g(
        rx.cond(ship.pose, _ShipArt.create(name=ship.art, pose=ship.pose), rx.fragment(*plain)),
        class_name=rx.cond(ship.sunk, "ship is-sunk", "ship"),
        key=ship.keel,
    )


def silhouette(ship: rx.vars.ObjectVar[ShipData], *, with_art: bool = False) -> rx.Component:
    """A small picture of one ship: its cells, or else its drawing."""
    return rx.el.svg(
        hull(ship) if with_art else rx.el.svg.path(d=ship.squares),
        view_box=ship.frame,
        class_name="silhouette",
        style={"--columns": ship.frame.split(" ")[2], "--rows": ship.frame.split(" ")[3]},
        aria_hidden="true",
    )


def _roster(ships: rx.Var[Sequence[ShipData]], label: str, sunk: rx.Var[Any]) -> rx.Component:
    """`sunk` has a flag for each ship."""

    def entry(ship: rx.vars.ObjectVar[ShipData], number: rx.Var[int]) -> rx.Component:
        is_sunk = sunk.to(list[bool])[number.to(int)]
        return rx.el.li(
            silhouette(ship),
            text(ship.name, class_name="roster-name"),
            text(rx.cond(is_sunk, ", sunk", ", afloat"), class_name="visually-hidden"),
            class_name=rx.cond(is_sunk, "is-sunk", ""),
            title=ship.name,
            data_initials=ship.initials,
        )

    return rx.el.ul(rx.foreach(ships, entry), class_name="roster", aria_label=label)
