"""Where each ship afloat could lie, ignoring the others. The web server calls this: no NumPy.

A berth that is ruled out here is impossible. One that is allowed here may be impossible too, if it
leaves no room for the other ships.
"""

from collections import defaultdict
from functools import lru_cache

from battleship_app.games.battleship.placement import berths
from battleship_app.games.battleship.ships import Fleet, Ship
from battleship_app.games.battleship.waters import Chart, Result
from battleship_app.games.cells import Cell

STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))


def open_hits(chart: Chart) -> set[Cell]:
    """Hits on ships that are still afloat."""
    hits = {shot.cell for shot in chart.shots if shot.result is Result.HIT}
    return hits.difference(*(wreck.cells for wreck in chart.sunk))


def beside(hits: set[Cell]) -> set[Cell]:
    return {hit.moved(*step) for hit in hits for step in STEPS}


class Room:
    def __init__(self, chart: Chart) -> None:
        self.rules = chart.rules
        self.hits = frozenset(open_hits(chart))
        self.ships = tuple(dict.fromkeys(chart.to_sink))
        """The ships afloat. Identical ones are listed once."""
        self.misses = {shot.cell for shot in chart.shots if shot.result is Result.MISS}
        self.names = chart.named_hits
        self.closed = self.misses.union(*map(chart.rules.claim, chart.sunk))

    def on_empty_grid(self, cell: Cell) -> list[Ship]:
        """The berths over a cell before any shot."""
        size = self.rules.size
        return [berth for ship in self.ships for berth in _berths_by_cell(ship, size)[cell]]

    def over(self, cell: Cell) -> list[Ship]:
        """The berths over a cell that no shot has ruled out."""
        return [berth for berth in self.on_empty_grid(cell) if not self.in_the_way(berth)]

    def in_the_way(self, berth: Ship) -> frozenset[Cell]:
        """The cells that rule a berth out: closed ones, and hits that belong to other ships."""
        touched = (self.rules.claim(berth) - berth.cells) & self.hits
        others = (cell for cell, name in self.names.items() if name != berth.name)
        return berth.cells & self.closed.union(others) | touched

    def leads_to(self, cell: Cell) -> list[Cell]:
        """The open hits that one ship could cover together with this cell, the nearest first."""
        reached = {hit for berth in self.over(cell) for hit in berth.cells & self.hits}
        return sorted(reached, key=lambda hit: (cell.steps_to(hit), hit))


def cells_under(ships: list[Ship]) -> frozenset[Cell]:
    return frozenset(cell for ship in ships for cell in ship.cells)


@lru_cache(maxsize=128)
def _berths_by_cell(ship: Ship, size: int) -> defaultdict[Cell, Fleet]:
    found = defaultdict[Cell, Fleet](tuple)
    for berth in berths(ship, size):
        for cell in berth.cells:
            found[cell] += (berth,)
    return found
