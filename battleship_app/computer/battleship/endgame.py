"""Looks ahead once few layouts are left.

The likeliest cell is not always the best shot: a less likely one may tell more. Every
layout takes the same number of hits to finish, so the best shot is the one that leads
to the fewest misses. Sets of cells and sets of layouts are both held as bits of an int.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from battleship_app.computer.battleship.census import MOST_HELD_IN_FULL
from battleship_app.computer.battleship.layouts import Layouts
from battleship_app.computer.battleship.position import Position

_Berth = tuple[int, str]
"""A ship's cells, and its name if a hit would tell it."""


class Endgame:
    def __init__(self, position: Position, cells: list[int]) -> None:
        """`cells` are all that may hold a ship and are not yet hit, the preferred first."""
        fleets = _fleets(position)
        self._cells = cells
        self._hits = sum(1 << hit for hit in position.hits)
        self._all = (1 << len(fleets)) - 1
        using: dict[_Berth, int] = defaultdict(int)
        for number, fleet in enumerate(fleets):
            for berth in fleet:
                using[berth] |= 1 << number
        self._berths_over = {
            cell: [(berth, layouts) for berth, layouts in using.items() if berth[0] >> cell & 1]
            for cell in cells
        }
        self._holding = {
            cell: sum(layouts for _, layouts in berths)
            for cell, berths in self._berths_over.items()
        }
        self._known: dict[tuple[int, int], int] = {}

    def misses_after(self, cell: int) -> int:
        """The misses, summed over all layouts, of firing at `cell` and then at the likeliest."""
        return self._misses_after(cell, self._all, self._hits, self._cells)

    def _misses_after(self, cell: int, layouts: int, hits: int, cells: list[int]) -> int:
        rest = [other for other in cells if other != cell]
        missed = layouts & ~self._holding[cell]
        misses = missed.bit_count() + self._misses(missed, hits, rest)
        hits |= 1 << cell
        for alike in self._told_apart(cell, layouts & ~missed, hits):
            misses += self._misses(alike, hits, rest)
        return misses

    def _misses(self, layouts: int, hits: int, cells: list[int]) -> int:
        if layouts.bit_count() < 2:
            return 0
        if (layouts, hits) not in self._known:
            holding = self._holding
            counts = {cell: n for cell in cells if (n := (holding[cell] & layouts).bit_count())}
            likeliest = max(counts, key=counts.__getitem__)
            self._known[layouts, hits] = self._misses_after(likeliest, layouts, hits, list(counts))
        return self._known[layouts, hits]

    def _told_apart(self, cell: int, struck: int, hits: int) -> Iterator[int]:
        """Groups the `struck` layouts by what the shooter is told: a sunk ship, or a name."""
        by_name: dict[str, int] = defaultdict(int)
        for (cells, name), layouts in self._berths_over[cell]:
            if cells & hits == cells:
                yield struck & layouts
            else:
                by_name[name] |= struck & layouts
        yield from by_name.values()


def _fleets(position: Position) -> list[frozenset[_Berth]]:
    """Every layout, as the cells of each ship. Identical ships are interchangeable."""
    rng = np.random.default_rng(0)
    whole = Layouts.blank(position).covering_hits(MOST_HELD_IN_FULL, rng)
    whole = whole.leaving(0, MOST_HELD_IN_FULL, rng)
    fleets: list[list[int]] = whole.berths[list(position.afloat)].T.tolist()
    outlines = position.table.outlines
    rules = position.rules
    names = [rules.ships[ship].name if rules.named_hits else "" for ship in position.afloat]
    return list(
        {frozenset(zip(map(outlines.__getitem__, each), names, strict=True)) for each in fleets}
    )
