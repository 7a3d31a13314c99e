import re

import pytest

from battleship_app.games.battleship.rule_sets import CLASSIC, SEA_BATTLE, TETRIS
from battleship_app.games.battleship.ships import Ship
from battleship_app.games.cells import Cell
from battleship_app.play.battleship.ship_data import ship_data
from tests.drivers.server import ROOT

SHIPS = {ship.name: ship for ship in (*TETRIS.ships, *CLASSIC.ships, SEA_BATTLE.ships[-1])}


@pytest.mark.parametrize("name", SHIPS)
def test_a_drawing_is_laid_on_its_ships_cells_in_every_heading(name):
    for heading in SHIPS[name].headings():
        placed = heading.moved(2, 3)
        x, y, degrees = map(int, re.findall(r"\d+", ship_data(placed, False)["pose"]))

        middles = (complex(column + 0.5, row + 0.5) for row, column in SHIPS[name].cells)
        laid = (complex(x, y) + middle * 1j ** (degrees // 90) for middle in middles)

        assert {Cell(int(at.imag), int(at.real)) for at in laid} == placed.cells


def test_each_standard_ship_has_a_drawing():
    art = (ROOT / "assets/scripts/ship_art.js").read_text()

    assert set(re.findall(r'^  "?([A-Z][\w ]*)"?: \{$', art, re.MULTILINE)) == set(SHIPS)


@pytest.mark.parametrize("ship", [Ship.drawn("Tee", "###", ".#."), Ship.drawn("Line", "######")])
def test_any_other_shape_gets_a_plain_hull(ship):
    data = ship_data(ship, False)

    assert data["pose"] == ""
    assert data["keel"].startswith("M0.5 0.5")
    assert data["squares"].count("M") == len(ship.cells)


def test_a_ship_with_no_drawing_of_its_own_borrows_one_of_its_shape():
    assert ship_data(Ship.drawn("Cruiser", "###"), False)["art"] == "Destroyer"
