import pytest

from battleship_app.games.battleship.rule_sets import TETRIS
from battleship_app.games.battleship.waters import Waters
from battleship_app.games.cells import Cell
from battleship_app.play.battleship.board_data import callout
from tests.drivers.fleets import SOUTH


@pytest.mark.parametrize(
    ("salvo", "own", "told"),
    [
        ("A1 A2 A3", False, ("Miss", "", "miss")),
        ("A7 A1 B7", False, ("2 hits!", "", "hit")),
        ("A7 A1 D5", False, ("Sunk!", "the Line", "sunk")),
        ("D5 F8 A1", False, ("Sunk!", "2 Lines", "sunk")),
        ("A7 A1 A2", True, ("Hit!", "at your fleet", "hit")),
        ("A7 A1 D5", True, ("Lost!", "your Line", "lost")),
    ],
)
def test_a_salvo_is_called_out_by_its_best_result(salvo, own, told):
    cells = map(Cell.parse, f"A5 B5 C5 C8 D8 E8 {salvo}".split())

    said = callout(3, Waters(TETRIS, SOUTH).fire(*cells).shots[-3:], own)

    assert (said["word"], said["detail"], said["sound"]) == told
