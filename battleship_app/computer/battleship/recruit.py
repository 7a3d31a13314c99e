"""Recruit fires at random, but follows up a hit."""

from random import Random

from battleship_app.games.battleship.cells import Cell
from battleship_app.games.battleship.waters import Chart, Result

STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))


def recruit_targets(chart: Chart, count: int, rng: Random) -> list[Cell]:
    beside_hits = {hit.moved(*step) for hit in open_hits(chart) for step in STEPS}
    cells = chart.open_cells
    rng.shuffle(cells)
    return sorted(cells, key=lambda cell: cell not in beside_hits)[:count]


def open_hits(chart: Chart) -> set[Cell]:
    """Hits on ships that are still afloat."""
    hits = {shot.cell for shot in chart.shots if shot.result is Result.HIT}
    return hits.difference(*(wreck.cells for wreck in chart.sunk))
