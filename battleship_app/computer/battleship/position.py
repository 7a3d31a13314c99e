"""What the shots so far leave possible for each ship on its own."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Self

import numpy as np

from battleship_app.computer.battleship.berth_table import (
    BerthTable,
    Flags,
    Numbers,
    berth_table,
    marked,
)
from battleship_app.games.battleship.cells import Cell
from battleship_app.games.battleship.placement import berths
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.ships import Ship
from battleship_app.games.battleship.waters import Chart, Result


@dataclass(frozen=True)
class Position:
    rules: RuleSet
    afloat: tuple[int, ...]
    """Ships, by their number in the rule set."""
    hits: Flags
    """[cell]: struck, on a ship that is still afloat."""
    closed: Flags
    """[cell]: no ship afloat lies here."""

    @classmethod
    def of(cls, chart: Chart) -> Self:
        rules = chart.rules
        afloat = list(range(len(rules.ships)))
        for wreck in chart.sunk:
            afloat.remove(next(n for n in afloat if has_shape(wreck.cells, rules.ships[n], rules)))
        wrecks = marked(rules, (cell for wreck in chart.sunk for cell in wreck.cells))
        claimed = marked(rules, (cell for wreck in chart.sunk for cell in rules.claim(wreck)))
        struck = marked(rules, (s.cell for s in chart.shots if s.result is not Result.MISS))
        missed = marked(rules, (s.cell for s in chart.shots if s.result is Result.MISS))
        return cls(rules, tuple(afloat), struck & ~wrecks, missed | claimed)

    @cached_property
    def table(self) -> BerthTable:
        return berth_table(self.rules)

    @cached_property
    def possible(self) -> Flags:
        """[berth]: no shot rules it out. One wholly on hits is out: its ship would have sunk."""
        table = self.table
        return (
            (table.ship == np.array(self.afloat)[:, None]).any(axis=0)
            & ~(table.covers @ self.closed)
            & ~table.borders[:, self.hits].any(axis=1)
            & (table.covers @ ~self.hits)
        )

    @cached_property
    def unhit_berths(self) -> dict[int, Numbers]:
        """For each ship afloat, where it can lie if it has not been hit."""
        unhit = self.possible & ~self.table.covers[:, self.hits].any(axis=1)
        return {ship: np.flatnonzero(unhit & (self.table.ship == ship)) for ship in self.afloat}

    def berths_over(self, cell: int) -> Numbers:
        return np.flatnonzero(self.possible & self.table.covers[:, cell])

    def after_miss(self, cell: int) -> Self:
        closed = self.closed.copy()
        closed[cell] = True
        return replace(self, closed=closed)


def has_shape(cells: frozenset[Cell], ship: Ship, rules: RuleSet) -> bool:
    """Whether the rule set's `ship` can lie on just these cells."""
    return cells in _outlines(ship, rules.size)


@cache
def _outlines(ship: Ship, size: int) -> set[frozenset[Cell]]:
    return {berth.cells for berth in berths(ship, size)}
