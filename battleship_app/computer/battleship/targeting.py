"""Where each level fires. Admiral has a module of its own."""

from random import Random

from battleship_app.computer.battleship.admiral import admiral_targets
from battleship_app.computer.battleship.census import take_census
from battleship_app.computer.battleship.position import Position
from battleship_app.computer.battleship.room import STEPS, beside, open_hits
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.waters import Chart, Result
from battleship_app.games.cells import Cell


def choose_targets(chart: Chart, level: Level, count: int, rng: Random) -> list[Cell]:
    """`count` different open cells to fire at together, or all of them if fewer are open.

    Officer and Admiral raise NoLayoutFits for a chart that no game could lead to.
    """
    public = Chart(chart.rules, chart.shots, chart.sunk)
    cells = public.open_cells
    count = min(count, len(cells))
    if count <= 0:
        return []
    if level == Level.ADMIRAL:
        return admiral_targets(public, cells, count, rng)
    if level == Level.OFFICER:
        return _officer_targets(public, cells, count, rng)
    return _recruit_targets(public, cells, count, rng)


def _recruit_targets(chart: Chart, cells: list[Cell], count: int, rng: Random) -> list[Cell]:
    """Recruit fires at random, but follows up a hit."""
    leads = beside(open_hits(chart))
    # A deliberate weakness: it goes on firing next to ships that have already sunk.
    stale = beside({shot.cell for shot in chart.shots if shot.result is not Result.MISS})
    rng.shuffle(cells)
    return sorted(cells, key=lambda cell: (cell not in leads, cell not in stale))[:count]


def _officer_targets(chart: Chart, cells: list[Cell], count: int, rng: Random) -> list[Cell]:
    """Officer hunts on a chequerboard, and fires round a hit until the ship sinks."""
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
