"""Every berth of every ship in a rule set, numbered and held as matrices."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from battleship_app.games.battleship.cells import Cell
from battleship_app.games.battleship.placement import berths
from battleship_app.games.battleship.rule_sets import RuleSet

Flags = NDArray[np.bool_]
Numbers = NDArray[np.intp]
Amounts = NDArray[np.float64]

NOWHERE = -1
"""The berth of a ship not yet laid: the table's last row, which covers nothing and fits all."""


@dataclass(frozen=True)
class BerthTable:
    """Cells are numbered in reading order, and ships in the rule set's order."""

    ship: Numbers
    """[berth]: whose it is."""
    covers: Flags
    """[berth, cell]"""
    borders: Flags
    """[berth, cell]: water that the berth keeps empty, where ships may not touch."""
    fits: Flags
    """[berth, berth]: both can be in one layout. Two berths of the same ship cannot."""


@cache
def berth_table(rules: RuleSet) -> BerthTable:
    by_ship = [berths(ship, rules.size) for ship in rules.ships]
    laid = [berth for options in by_ship for berth in options]
    ship = np.array([*(n for n, options in enumerate(by_ship) for _ in options), NOWHERE])
    nothing = marked(rules, ())
    covers = np.array([*(marked(rules, berth.cells) for berth in laid), nothing])
    claims = np.array([*(marked(rules, rules.claim(berth)) for berth in laid), nothing])
    clashes = claims.astype(np.float32) @ covers.T.astype(np.float32) > 0
    return BerthTable(ship, covers, claims & ~covers, ~clashes & (ship[:, None] != ship))


def marked(rules: RuleSet, cells: Iterable[Cell]) -> Flags:
    """A flag for each cell of the grid, raised on `cells`."""
    flags = np.zeros(rules.size**2, dtype=np.bool_)
    flags[[cell.row * rules.size + cell.column for cell in cells if cell.is_within(rules.size)]] = 1
    return flags
