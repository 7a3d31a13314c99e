import subprocess
import sys
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from battleship_app.computer.battleship.hiding import hide_fleet
from battleship_app.computer.battleship.odds import odds_of
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.placement import check_fleet, random_fleet
from battleship_app.games.battleship.rule_sets import CLASSIC, TETRIS
from battleship_app.games.battleship.waters import Chart
from tests.computer.battleship.positions import POND_APART


@pytest.mark.parametrize("rules", [TETRIS, CLASSIC, replace(TETRIS, touching=False), POND_APART])
def test_admirals_fleet_is_legal(rules):
    for seed in range(20):
        check_fleet(rules, hide_fleet(rules, Level.ADMIRAL, Random(seed)))


@pytest.mark.parametrize("level", [Level.RECRUIT, Level.OFFICER])
def test_the_lower_levels_place_uniformly(level):
    assert hide_fleet(CLASSIC, level, Random(1)) == random_fleet(CLASSIC, Random(1))


@pytest.mark.parametrize("rules", [TETRIS, CLASSIC], ids=lambda rules: rules.title)
def test_admiral_leans_to_unlikely_cells_but_may_be_anywhere(rules):
    odds = odds_of(Chart(rules)).grid
    fleets = [hide_fleet(rules, Level.ADMIRAL, Random(seed)) for seed in range(400)]
    covered = Counter(cell for fleet in fleets for ship in fleet for cell in ship.cells)
    shares = {cell: covered[cell] / len(fleets) for cell in rules.cells}

    lean = sum((share - odds[row][col]) * odds[row][col] for (row, col), share in shares.items())

    assert lean < -0.1
    assert all(0.05 < share < 0.4 for share in shares.values())


def test_placing_a_fleet_needs_no_numpy():
    script = "import sys, battleship_app.computer.battleship.hiding; exit('numpy' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
