"""Admiral fires by the odds over all layouts that fit the shots."""

from random import Random

import numpy as np

from battleship_app.computer.battleship.census import take_census
from battleship_app.computer.battleship.position import Position
from battleship_app.games.battleship.cells import Cell
from battleship_app.games.battleship.waters import Chart


def admiral_targets(chart: Chart, count: int, rng: Random) -> list[Cell]:
    census = take_census(Position.of(chart), np.random.default_rng(rng.getrandbits(64)))
    odds = dict(zip(chart.rules.cells, census.odds().round(6), strict=True))
    cells = chart.open_cells
    rng.shuffle(cells)
    return sorted(cells, key=lambda cell: -odds[cell])[:count]
