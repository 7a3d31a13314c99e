"""Every berth of every ship in a rule set, numbered and held as matrices."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from battleship_app.games.battleship.placement import berths
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.cells import Cell

Flags = NDArray[np.bool_]
Numbers = NDArray[np.intp]
Amounts = NDArray[np.float64]

NOWHERE = -1
"""The berth of a ship not yet laid: the table's last, which covers nothing and fits all."""


@dataclass(frozen=True)
class BerthTable:
    """Cells are numbered in reading order, and ships in the rule set's order."""

    ship: Numbers
    """[berth]: whose it is."""
    length: Numbers
    """[berth]: how many cells it covers."""
    outlines: list[int]
    """[berth]: its cells, as the bits of an int."""
    covers: Flags
    """[cell, berth]"""
    borders: Flags
    """[cell, berth]: water that the berth keeps empty, where ships may not touch."""
    fits: Flags
    """[berth, berth]: both can be in one layout. Two berths of the same ship cannot."""


@cache
def berth_table(rules: RuleSet) -> BerthTable:
    by_ship = [berths(ship, rules.size) for ship in rules.ships]
    laid = [berth for options in by_ship for berth in options]
    ship = np.array([*(n for n, options in enumerate(by_ship) for _ in options), NOWHERE])
    covers = np.zeros((rules.size**2, len(ship)), dtype=np.bool_)
    claims = covers.copy()
    for number, berth in enumerate(laid):
        covers[list(numbered(rules, berth.cells)), number] = True
        claims[list(numbered(rules, rules.claim(berth))), number] = True
    clashes = claims.T.astype(np.float32) @ covers.astype(np.float32) > 0
    fits = ~clashes & (ship[:, None] != ship)
    outlines = [sum(1 << cell for cell in numbered(rules, berth.cells)) for berth in laid]
    return BerthTable(ship, covers.sum(axis=0), outlines, covers, claims & ~covers, fits)


def numbered(rules: RuleSet, cells: Iterable[Cell]) -> frozenset[int]:
    """The numbers of those cells that are on the grid."""
    size = rules.size
    return frozenset(cell.row * size + cell.column for cell in cells if cell.is_within(size))
