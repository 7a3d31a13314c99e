"""Ships drawn as whole shapes, on a grid or in a list."""

from collections.abc import Sequence
from typing import Any

import reflex as rx

from battleship_app.components.scripts import Scripted
from battleship_app.components.text import text
from battleship_app.presenters.battleship.ships import ShipData


class _ShipArt(Scripted):
    library = "$/public/scripts/ship_art.js"
    tag = "ShipArt"

    name: rx.Var[str]
    pose: rx.Var[str]


def hull(ship: rx.vars.ObjectVar[ShipData]) -> rx.Component:
    """Its class's drawing. Any other shape is one path stroked four times, each more narrowly."""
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


def roster(
    ships: rx.Var[Sequence[ShipData]], label: rx.Var[str] | str, sunk: rx.Var[Any] | None
) -> rx.Component:
    """`sunk` has a flag for each ship."""

    def entry(ship: rx.vars.ObjectVar[ShipData], number: rx.Var[int]) -> rx.Component:
        is_sunk = False if sunk is None else sunk.to(list[bool])[number.to(int)]
        return rx.el.li(
            silhouette(ship),
            text(ship.name, class_name="roster-name"),
            text(rx.cond(is_sunk, ", sunk", ", afloat"), class_name="visually-hidden"),
            class_name=rx.cond(is_sunk, "is-sunk", ""),
            title=ship.name,
            data_initials=ship.initials,
        )

    return rx.el.ul(rx.foreach(ships, entry), class_name="roster", aria_label=label)
