"""The dock, which lists the ships to place, and the overlay that places them on the grid."""

from collections.abc import Sequence
from typing import Any

import reflex as rx
from reflex.event import passthrough_event_spec

from battleship_app.components.battleship.ships import silhouette
from battleship_app.components.controls import actions, button
from battleship_app.components.scripts import Scripted, from_hook
from battleship_app.components.text import text
from battleship_app.presenters.battleship.placing import DockedShip
from battleship_app.presenters.battleship.ships import ShipData

_SCRIPT = "$/public/scripts/placer.js"
_HELD_SHIP = from_hook("heldShip", _SCRIPT).to(int)
_HELD_HEADING = from_hook("heldHeading", _SCRIPT).to(int)
_SHIP_TO_TURN = from_hook("shipToTurn", _SCRIPT).to(str)


class Placer(Scripted):
    """A grid's overlay. It previews the ship in hand, and reports where it is dropped."""

    library = _SCRIPT
    tag = "Placer"

    ships: rx.Var[list[DockedShip]]
    size: rx.Var[int]
    touching: rx.Var[bool]
    on_place: rx.EventHandler[passthrough_event_spec(int, int, str)]


def dock(
    ships: rx.Var[Sequence[DockedShip]],
    all_placed: rx.Var[bool],
    *,
    on_random: Any,
    on_ready: Any,
    undo: rx.Component,
) -> rx.Component:
    return rx.el.section(
        rx.el.h2("Your ships"),
        rx.el.div(rx.foreach(ships, _ship), class_name="dock-ships"),
        rx.el.p(
            rx.el.span(
                "Click the grid to put down the ship in hand, or drag it there. "
                "Click a placed ship to pick it up, and again to turn it. ",
                rx.el.span(
                    "By keyboard: arrows, Enter, and R to turn.", class_name="keyboard-help"
                ),
                class_name="for-mouse",
            ),
            rx.el.span(
                "Tap the grid to put the ship down. "
                "Tap a placed ship to pick it up, and again to turn it.",
                class_name="for-touch",
            ),
        ),
        actions(
            button("Turn", data_turns=_SHIP_TO_TURN, aria_keyshortcuts="R"),
            button("Place randomly", on_click=on_random),
            undo,
            button("Ready", kind="primary", disabled=~all_placed, on_click=on_ready),
        ),
        class_name="card dock",
    )


def _ship(ship: rx.vars.ObjectVar[DockedShip], number: rx.Var[int]) -> rx.Component:
    held = number == _HELD_SHIP
    return rx.el.button(
        silhouette(ship.shape.to(ShipData), with_art=True),
        text(ship.shape.to(ShipData).name, class_name="dock-name"),
        text(rx.cond(ship.corner, ", placed", ", not placed"), class_name="visually-hidden"),
        type="button",
        class_name=rx.cond(ship.corner, "is-placed", ""),
        style={"--turns": rx.cond(held, _HELD_HEADING, 0)},
        aria_pressed=held,
        data_ship=number,
    )
