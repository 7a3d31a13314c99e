"""Officer hunts on a chequerboard, and fires round a hit until the ship sinks."""

from random import Random

from battleship_app.computer.battleship.census import take_census
from battleship_app.computer.battleship.leads import STEPS, beside, open_hits
from battleship_app.computer.battleship.position import Position
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.cells import Cell


def officer_targets(chart: Chart, cells: list[Cell], count: int, rng: Random) -> list[Cell]:
    # Officer asks only whether a ship can be on a cell, never how likely that is.
    odds = take_census(Position.of(chart), rough=True).odds()
    possible = {cell for cell, chance in zip(chart.rules.cells, odds, strict=True) if chance}
    leads = beside(open_hits(chart))
    rng.shuffle(cells)
    colour = _colour(chart.shots[0].cell if chart.shots else cells[0])
    aimed: list[Cell] = []
    # Two shots of a salvo that are close in a line would often find the same ship.
    crowded: set[Cell] = set()

    def appeal(cell: Cell) -> tuple[bool, ...]:
        return cell in possible, cell in leads, _colour(cell) == colour, cell not in crowded

    for _ in range(count):
        cell = max(cells, key=appeal)
        cells.remove(cell)
        aimed.append(cell)
        crowded.update(cell.moved(2 * down, 2 * right) for down, right in STEPS)
    return aimed


def _colour(cell: Cell) -> int:
    return (cell.row + cell.column) % 2
