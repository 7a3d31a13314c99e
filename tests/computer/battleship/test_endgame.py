from collections import Counter, defaultdict

import pytest

from battleship_app.computer.battleship.endgame import Endgame
from battleship_app.computer.battleship.position import Position
from battleship_app.games.battleship.waters import Result, Waters
from tests.computer.battleship.positions import POND, after_random_shots, fleets_that_fit


def misses_by_playing(games, cell):
    """Fires at `cell` in every game, then at the likeliest cell until each is won."""
    alike = defaultdict(list)
    for waters in games:
        shot = (after := waters.fire(cell)).shots[-1]
        alike[shot.result, shot.sunk and shot.sunk.cells].append(after)
    misses = len(alike.get((Result.MISS, None), ()))
    for group in alike.values():
        left = Counter(c for each in group for ship in each.fleet for c in ship.cells - each.fired)
        if left:
            misses += misses_by_playing(group, max(sorted(left), key=left.get))
    return misses


@pytest.mark.parametrize("seed", range(8))
def test_looking_ahead_foretells_the_misses_of_playing_it_out(seed):
    chart = after_random_shots(POND, 13, seed).public_chart()
    fleets = {frozenset(ship.cells for ship in fleet): fleet for fleet in fleets_that_fit(chart)}
    fired = [shot.cell for shot in chart.shots]
    games = [Waters(POND, fleet).fire(*fired) for fleet in fleets.values()]
    cells = [POND.cells.index(cell) for cell in chart.open_cells]

    endgame = Endgame(Position.of(chart), cells)

    for cell in cells[:4]:
        assert endgame.misses_after(cell) == misses_by_playing(games, POND.cells[cell])
