"""Every berth of every ship in a rule set, numbered and held as matrices."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from battleship_app.games.battleship.placement import berths
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.ships import Ship
from battleship_app.games.cells import Cell

Flags = NDArray[np.bool_]
Numbers = NDArray[np.intp]
Amounts = NDArray[np.float64]

TABLE_BYTES, LEAST_BYTES = 48 * 2**20, 2**20
"""The cache's size, and a table's overhead. The largest own fleet needs 23 MB, a preset 2 MB."""

NOWHERE = -1
"""Stands for a ship not yet placed. It is the last berth, has no cells and clashes with none."""


@dataclass(frozen=True)
class BerthTable:
    """Cells are numbered in reading order, and ships in the rule set's order."""

    ship: Numbers
    """[berth]: the number of its ship."""
    length: Numbers
    """[berth]: how many cells it covers."""
    outlines: list[int]
    """[berth]: its cells, as the bits of an int."""
    covers: Flags
    """[cell, berth]"""
    borders: Flags
    """[cell, berth]: the cell is next to the berth. All False if ships may touch."""
    fits: Flags
    """[berth, berth]: both can be in one layout. Two berths of the same ship cannot."""


@cached(LRUCache(TABLE_BYTES, getsizeof=lambda table: table.fits.nbytes + LEAST_BYTES))
def berth_table(rules: RuleSet) -> BerthTable:
    laid = {ship: _laid(rules, ship) for ship in set(rules.ships)}
    by_ship = [laid[ship] for ship in rules.ships]
    ship = np.array([*(n for n, (cells, _) in enumerate(by_ship) for _ in cells), NOWHERE])
    nowhere = np.zeros((rules.size**2, 1), dtype=np.bool_)
    covers = np.hstack([*(_flags(rules, cells) for cells, _ in by_ship), nowhere])
    claims = np.hstack([*(claimed for _, claimed in by_ship), nowhere])
    fits = ship[:, None] != ship
    for number, (cells, _) in enumerate(by_ship):
        for each_cell in cells.T:
            fits[ship == number] &= ~claims[each_cell]
    outlines = [
        sum(1 << cell for cell in berth) for cells, _ in by_ship for berth in cells.tolist()
    ]
    return BerthTable(ship, covers.sum(axis=0), outlines, covers, claims & ~covers, fits)


def _laid(rules: RuleSet, ship: Ship) -> tuple[Numbers, Flags]:
    """One ship's cells as [berth, n], and the cells that it bars to others as [cell, berth]."""
    each = [sorted(numbered(rules, berth.cells)) for berth in berths(ship, rules.size)]
    cells = np.array(each, dtype=np.intp).reshape(-1, len(ship.cells))
    row, column = np.divmod(np.arange(rules.size**2), rules.size)
    apart = np.maximum(abs(row[:, None] - row), abs(column[:, None] - column))
    return cells, np.asarray((apart <= (not rules.touching))[:, cells].any(axis=2))


def _flags(rules: RuleSet, cells: Numbers) -> Flags:
    return (np.arange(rules.size**2)[:, None, None] == cells).any(axis=2)


def numbered(rules: RuleSet, cells: Iterable[Cell]) -> frozenset[int]:
    """The numbers of those cells that are on the grid."""
    size = rules.size
    return frozenset(cell.row * size + cell.column for cell in cells if cell.is_within(size))
