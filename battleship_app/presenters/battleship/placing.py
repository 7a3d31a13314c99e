"""The ships to place, with every way that each can be turned."""

from typing import TypedDict

from battleship_app.games.battleship.ships import Ship
from battleship_app.games.cells import Cell
from battleship_app.games.protocol import Json
from battleship_app.presenters.battleship.ships import ShipData, ship_data


class Heading(TypedDict):
    keel: str
    cells: list[list[int]]


class DockedShip(TypedDict):
    shape: ShipData
    headings: list[Heading]
    heading: int
    corner: list[int]
    """Its row and column on the grid; empty until it is placed."""


def docked_ship(ship: Ship, placed: Ship | None) -> DockedShip:
    headings = ship.headings()
    return DockedShip(
        shape=ship_data(ship, False),
        headings=[
            Heading(keel=ship_data(each, False)["keel"], cells=sorted(map(list, each.cells)))
            for each in headings
        ],
        heading=[each.moved(*placed.corner) for each in headings].index(placed) if placed else 0,
        corner=list(placed.corner) if placed else [],
    )


def berths(dock: list[DockedShip]) -> list[Json]:
    """The changes that would put these ships where they are."""
    return [
        {"ship": number, "heading": ship["heading"], "cell": str(Cell(*ship["corner"]))}
        for number, ship in enumerate(dock)
        if ship["corner"]
    ]
