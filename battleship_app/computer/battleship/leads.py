"""Hits that are worth following up."""

from battleship_app.games.battleship.waters import Chart, Result
from battleship_app.games.cells import Cell

STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))


def open_hits(chart: Chart) -> set[Cell]:
    """Hits on ships that are still afloat."""
    hits = {shot.cell for shot in chart.shots if shot.result is Result.HIT}
    return hits.difference(*(wreck.cells for wreck in chart.sunk))


def beside(hits: set[Cell]) -> set[Cell]:
    return {hit.moved(*step) for hit in hits for step in STEPS}
