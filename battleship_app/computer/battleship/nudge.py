"""A hint that points to a part of the grid, and not to a cell."""

from itertools import product
from typing import TypedDict

from battleship_app.computer.battleship.grades import Reading, chances_in
from battleship_app.computer.battleship.room import Room
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.cells import Cell

SEARCH_SIDE, FOLLOW_UP_SIDE = 3, 2
"""In cells. A square of three round a hit would hold every way to follow it up."""


class Nudge(TypedDict):
    corners: list[str]
    """The top left and the bottom right of a square that holds the likeliest cell."""
    hit: str
    """The open hit that this cell follows up, if any."""
    size: int


def nudge_for(chart: Chart, reading: Reading) -> Nudge:
    """Of the squares that hold the likeliest cell, the one with the most chances in it."""
    chances, size = chances_in(chart.rules, reading), chart.rules.size
    best = max(chances, key=chances.__getitem__)
    leads = Room(chart).leads_to(best)
    steps = list(product(range(FOLLOW_UP_SIDE if leads else SEARCH_SIDE), repeat=2))

    def square(corner: Cell) -> list[Cell]:
        return [corner.moved(*step) for step in steps]

    squares = (square(best.moved(-down, -right)) for down, right in steps)
    chosen = max(
        (cells for cells in squares if cells[0].is_within(size) and cells[-1].is_within(size)),
        key=lambda cells: sum(chances.get(cell, 0) for cell in cells),
    )
    corners = [str(chosen[0]), str(chosen[-1])]
    return Nudge(corners=corners, hit=str(leads[0]) if leads else "", size=size)
