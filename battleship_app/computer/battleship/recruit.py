"""Recruit fires at random, but follows up a hit."""

from random import Random

from battleship_app.computer.battleship.leads import beside, open_hits
from battleship_app.games.battleship.waters import Chart, Result
from battleship_app.games.cells import Cell


def recruit_targets(chart: Chart, cells: list[Cell], count: int, rng: Random) -> list[Cell]:
    leads = beside(open_hits(chart))
    # Like a child, it goes on trying round a ship that has sunk.
    stale = beside({shot.cell for shot in chart.shots if shot.result is not Result.MISS})
    rng.shuffle(cells)
    return sorted(cells, key=lambda cell: (cell not in leads, cell not in stale))[:count]
