"""What the shots so far leave possible for each ship on its own."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import compress, product
from typing import Self

import numpy as np

from battleship_app.computer.battleship.berth_table import (
    BerthTable,
    Flags,
    Numbers,
    berth_table,
    numbered,
)
from battleship_app.computer.battleship.room import open_hits
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.ships import Ship
from battleship_app.games.battleship.waters import Chart, Result
from battleship_app.games.cells import Cell


@dataclass(frozen=True)
class Position:
    rules: RuleSet
    afloat: tuple[int, ...]
    """Ships, by their number in the rule set."""
    hits: frozenset[int]
    """Cells that are struck, on ships still afloat."""
    closed: frozenset[int]
    """Cells where no ship afloat can lie."""
    names: frozenset[tuple[int, str]] = frozenset()
    """The hits whose ship was named, each with that name."""

    @classmethod
    def of(cls, chart: Chart) -> Self:
        rules = chart.rules
        afloat = list(range(len(rules.ships)))
        closed = {shot.cell for shot in chart.shots if shot.result is Result.MISS}
        for wreck in chart.sunk:
            alike = [n for n in afloat if has_shape(wreck.cells, rules.ships[n], rules)]
            named = [n for n in alike if rules.named_hits and rules.ships[n].name == wreck.name]
            afloat.remove((named or alike)[0])
            closed |= rules.claim(wreck)
        hits, size = numbered(rules, open_hits(chart)), rules.size
        names = ((row * size + column, name) for (row, column), name in chart.named_hits.items())
        return cls(rules, tuple(afloat), hits, numbered(rules, closed), frozenset(names))

    @property
    def table(self) -> BerthTable:
        """Looked up each time: as a field, it would stay in memory with each cached position."""
        return berth_table(self.rules)

    @cached_property
    def hits_under(self) -> Numbers:
        """[berth]: how many hits it covers."""
        return self.table.covers[list(self.hits)].sum(axis=0, dtype=np.intp)

    @cached_property
    def possible(self) -> Flags:
        """[berth]: no shot rules it out. A ship cannot lie wholly on hits, as it would be sunk."""
        table = self.table
        possible = (
            (table.ship == np.array(self.afloat)[:, None]).any(axis=0)
            & ~table.covers[list(self.closed)].any(axis=0)
            & ~table.borders[list(self.hits)].any(axis=0)
            & (self.hits_under < table.length)
        )
        for cell, name in self.names:
            has_name = np.array([ship.name == name for ship in self.rules.ships])
            possible &= ~table.covers[cell] | has_name[table.ship]
        return possible

    @cached_property
    def unhit_berths(self) -> dict[int, Numbers]:
        """For each ship afloat, where it can lie if it has not been hit."""
        unhit = self.possible & (self.hits_under == 0)
        whose = self.table.ship
        return {ship: np.flatnonzero(unhit & (whose == ship)) for ship in self.afloat}

    @cached_property
    def shortfall(self) -> Numbers:
        """[berth]: how many fewer hits it covers than the best berth of its ship."""
        shortfall = np.zeros_like(self.hits_under)
        for ship in self.afloat:
            own = self.possible & (self.table.ship == ship)
            shortfall[own] = self.hits_under[own].max(initial=0) - self.hits_under[own]
        return shortfall

    @cached_property
    def slack(self) -> int:
        """The largest total `shortfall` with which a layout can still cover every hit."""
        best = self.hits_under * self.possible
        return sum(best[self.table.ship == ship].max() for ship in self.afloat) - len(self.hits)

    @property
    def has_area_enough(self) -> bool:
        """Whether the open water is as large as the ships afloat. If not, no layout fits.

        Where ships may not touch, the ships and the water are first widened by a cell down and to
        the right. That counts the gaps between ships, and still no two of them overlap.
        """
        steps = (0,) if self.rules.touching else (0, 1)

        def area(cells: Iterable[Cell]) -> int:
            return len({cell.moved(*step) for cell in cells for step in product(steps, steps)})

        water = compress(self.rules.cells, self.table.covers[:, self.possible].sum(axis=1))
        return sum(area(self.rules.ships[ship].cells) for ship in self.afloat) <= area(water)

    @property
    def is_small(self) -> bool:
        """True if counting its layouts is no more work than for the classic fleet."""
        return len(self.afloat) <= 5 and len(self.table.ship) <= 800

    def berths_over(self, cell: int) -> Numbers:
        return np.flatnonzero(self.possible & self.table.covers[cell])

    def after_miss(self, cell: int) -> Self:
        return replace(self, closed=self.closed | {cell})


def has_shape(cells: frozenset[Cell], ship: Ship, rules: RuleSet) -> bool:
    """Whether the rule set's `ship` can lie on just these cells."""
    return bool(cells) and Ship(ship.name, cells).in_corner() in _headings(ship)


@lru_cache(maxsize=256)
def _headings(ship: Ship) -> tuple[Ship, ...]:
    return ship.headings()
