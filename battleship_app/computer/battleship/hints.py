"""Turns the odds into a heat map or a nudge. The web server calls this: no NumPy."""

from collections.abc import Iterable
from itertools import product
from typing import TypedDict

from battleship_app.computer.battleship.grades import Reading, chances_in
from battleship_app.computer.battleship.room import Room
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.cells import Cell

LABELLED = 5
SEARCH_SIDE, FOLLOW_UP_SIDE = 3, 2
"""The side of a nudge's square. It is smaller next to a hit, where 3 would tell nothing new."""


class Heat(TypedDict):
    """The odds as a board's heat map."""

    odds: list[int]
    """In percent, for each cell in reading order; -1 where one may not fire."""
    low: int
    top: int
    best: list[str]
    labelled: list[int]
    """The few likeliest cells, as indexes of `odds`. Their numbers are always shown."""


def heat(reading: Reading, best: Iterable[Cell]) -> Heat:
    odds = [-1 if each is None else round(each / 10) for each in reading["odds"]]
    open_cells = [index for index, each in enumerate(odds) if each >= 0]
    likeliest = sorted(open_cells, key=lambda index: -(reading["odds"][index] or 0))
    top = max(1, *odds)
    return Heat(
        odds=odds,
        low=min([top - 1, *(odds[index] for index in open_cells)]),
        top=top,
        best=list(map(str, best)),
        labelled=[index for index in likeliest[:LABELLED] if odds[index]],
    )


class Nudge(TypedDict):
    """A hint that points to a square of the grid, and not to a cell."""

    corners: list[str]
    """The top left and the bottom right of a square that holds the likeliest cell."""
    hit: str
    """The open hit that this cell follows up, if any."""
    size: int


def nudge_for(chart: Chart, reading: Reading) -> Nudge:
    """Of the squares that hold the likeliest cell, picks the one whose odds add up highest."""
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
