"""Officer hunts on a chequerboard, and follows a line of hits until the ship sinks."""

from random import Random

import numpy as np

from battleship_app.computer.battleship.census import take_census
from battleship_app.computer.battleship.position import Position
from battleship_app.computer.battleship.recruit import STEPS, open_hits
from battleship_app.games.battleship.cells import Cell
from battleship_app.games.battleship.waters import Chart


def officer_targets(chart: Chart, count: int, rng: Random) -> list[Cell]:
    # Officer asks only whether a ship can be on a cell, never how likely that is.
    census = take_census(Position.of(chart), np.random.default_rng(rng.getrandbits(64)))
    possible = {cell for cell, odds in zip(chart.rules.cells, census.odds(), strict=True) if odds}
    hits = open_hits(chart)
    # The game's first shot picks the colour.
    cells = chart.open_cells
    rng.shuffle(cells)
    colour = _colour(chart.shots[0].cell if chart.shots else cells[0])
    aimed: list[Cell] = []

    def appeal(cell: Cell) -> tuple[bool, int, bool, bool]:
        # Two shots of a salvo that are close in a line would often find the same ship.
        apart = all(cell.moved(2 * down, 2 * right) not in aimed for down, right in STEPS)
        return cell in possible, _lead(cell, hits), _colour(cell) == colour, apart

    while cells and len(aimed) < count:
        aimed.append(max(cells, key=appeal))
        cells.remove(aimed[-1])
    return aimed


def _colour(cell: Cell) -> int:
    return (cell.row + cell.column) % 2


def _lead(cell: Cell, hits: set[Cell]) -> int:
    """2 at the end of a line of hits, 1 beside a hit, and otherwise 0."""
    if not hits:
        return 0
    return max(
        1 + (cell.moved(2 * down, 2 * right) in hits) if cell.moved(down, right) in hits else 0
        for down, right in STEPS
    )
