"""Turns a ship into plain data for drawing it: on a grid, in a list or in the dock."""

from functools import lru_cache
from typing import TypedDict

from battleship_app.games.battleship.rule_sets import CLASSIC, SEA_BATTLE, TETRIS, RuleSet
from battleship_app.games.battleship.ships import Ship
from battleship_app.games.cells import Cell
from battleship_app.games.protocol import Json

_DRAWN = {ship.name: ship for ship in (*TETRIS.ships, *CLASSIC.ships, SEA_BATTLE.ships[-1])}
"""The ships that assets/scripts/ship_art.js has a drawing of."""


class ShipData(TypedDict):
    name: str
    initials: str
    keel: str
    """An SVG path through the middles of its cells. A broad stroke makes it a plain hull."""
    frame: str
    """The SVG view box that just holds it."""
    squares: str
    """An SVG path with a square on each of its cells."""
    art: str
    """The name of its drawing: its own, or else that of a ship of its shape."""
    pose: str
    """The SVG transform that lays that drawing on its cells. Empty for a plain hull."""
    sunk: bool


@lru_cache(maxsize=4096)
def ship_data(ship: Ship, sunk: bool) -> ShipData:
    top, left = ship.corner
    height, width = ship.extent
    by_name_first = sorted(_DRAWN, key=lambda name: name != ship.name)
    art = next((name for name in by_name_first if _pose(ship, name)), "")
    return ShipData(
        name=ship.name,
        initials=initials(ship.name),
        keel=_keel(ship),
        frame=f"{left} {top} {width} {height}",
        squares="".join(f"M{column}.1 {row}.1h.8v.8h-.8z" for row, column in sorted(ship.cells)),
        art=art,
        pose=_pose(ship, art) if art else "",
        sunk=sunk,
    )


def shapes(rules: RuleSet) -> list[ShipData]:
    return [ship_data(ship, False) for ship in rules.ships]


def initials(name: str) -> str:
    words = name.split()
    return "".join(word[0] for word in words) if len(words) > 1 else name[:2]


def _keel(ship: Ship) -> str:
    strokes = []
    for cell in sorted(ship.cells):
        start = f"M{cell.column + 0.5} {cell.row + 0.5}"
        right, below, across = (
            cell.moved(*step) in ship.cells for step in ((0, 1), (1, 0), (1, 1))
        )
        if right and below and across:
            strokes.append(f"{start}h1v1h-1z")
            continue
        if right:
            strokes.append(f"{start}h1")
        if below:
            strokes.append(f"{start}v1")
    return "".join(strokes) or f"M{ship.corner.column + 0.5} {ship.corner.row + 0.5}h0"


def _pose(ship: Ship, art: str) -> str:
    (top, left), (height, width) = ship.corner, ship.extent
    headings = _DRAWN[art].headings() if len(_DRAWN[art].cells) == len(ship.cells) else ()
    # Where the drawing's top left corner lies after each quarter turn.
    pivots = (left, top), (left + width, top), (left + width, top + height), (left, top + height)
    for turns, (heading, (x, y)) in enumerate(zip(headings, pivots, strict=False)):
        if heading.moved(top, left).cells == ship.cells:
            return f"translate({x} {y}) rotate({90 * turns})"
    return ""


class Heading(TypedDict):
    keel: str
    cells: list[list[int]]


class DockedShip(TypedDict):
    """A ship to place, with every way that it can be turned."""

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
