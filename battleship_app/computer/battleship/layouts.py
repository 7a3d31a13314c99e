"""Layouts that fit a position, built a ship at a time and thousands at once.

Ships are laid over the hits first. That leaves few dead ends, where drawing whole
fleets and rejecting those that miss a hit would find almost nothing.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.random import Generator

from battleship_app.computer.battleship.berth_table import NOWHERE, Amounts, Flags, Numbers
from battleship_app.computer.battleship.position import Position

# Roughly the chance that ships laid at random cover a given hit. It steers sampling
# toward layouts that are likely to work out; the weights undo any bias.
CHANCE_TO_COVER = 0.05

# Multiples of the golden ratio spread round a circle more evenly than random numbers do.
GOLDEN_RATIO = (1 + 5**0.5) / 2


@dataclass(frozen=True)
class Layouts:
    """Layouts in the making: all that there are, or a weighted sample of them."""

    position: Position
    berths: Numbers
    """[ship, layout]: NOWHERE for a ship that is sunk or not yet laid."""
    weights: Amounts
    """[layout]: how many it stands for."""
    exact: bool = True

    @classmethod
    def blank(cls, position: Position) -> Self:
        return cls(position, np.full((len(position.rules.ships), 1), NOWHERE), np.ones(1))

    def __len__(self) -> int:
        return len(self.weights)

    def __getitem__(self, which: Flags | Numbers) -> Self:
        return replace(self, berths=self.berths[:, which], weights=self.weights[which])

    @property
    def to_lay(self) -> Flags:
        """[ship, layout]: afloat, and not yet laid."""
        afloat = [ship in self.position.afloat for ship in range(len(self.berths))]
        return (self.berths == NOWHERE) & np.array(afloat)[:, None]

    def room_for(self, berths: Numbers) -> Flags:
        """[layout, berth]: it fits beside the ships that are laid."""
        fits = np.ascontiguousarray(self.position.table.fits[berths].T)
        room = np.ones((len(self), len(berths)), dtype=np.bool_)
        for laid in self.berths[(self.berths != NOWHERE).any(axis=1)]:
            room &= fits.take(laid, axis=0)
        return room

    def covering_hits(self, most: int, rng: Generator) -> Self:
        """With a ship over every hit, by way of about `most` layouts at most."""
        position, layouts = self.position, self
        choices = {hit: position.berths_over(hit) for hit in np.flatnonzero(position.hits).tolist()}
        for hit in sorted(choices, key=lambda hit: len(choices[hit])):
            layouts = layouts.thinned(most, rng)
            covered = position.table.covers[:, hit][layouts.berths].any(axis=0)
            bare = layouts[~covered]
            layouts = layouts[covered]._with(
                bare._laying(choices[hit], bare.room_for(choices[hit]))
            )
        return layouts

    def leaving(self, spare: int, most: int, rng: Generator) -> Self:
        """With all but `spare` ships laid clear of the hits, in about `most` layouts at most."""
        layouts, choices = self.thinned(most, rng), self.position.unhit_berths
        for ship in sorted(choices, key=lambda ship: len(choices[ship])):
            to_lay = layouts.to_lay
            due = to_lay[ship] & (to_lay.sum(axis=0) > spare)
            if not due.any():
                continue
            growing = layouts[due]
            room = growing.room_for(choices[ship])
            if (ways := np.count_nonzero(room)) > most:
                chances = np.minimum(1, most * layouts._promise()[due] * len(growing) / ways)
                room &= _even_draw(chances, len(choices[ship]), rng)
                growing = replace(growing, weights=growing.weights / chances, exact=False)
            layouts = layouts[~due]._with(growing._laying(choices[ship], room))
        return layouts

    def thinned(self, most: int, rng: Generator) -> Self:
        """A systematic sample, in which those kept take on the weight of those dropped."""
        if len(self) <= most:
            return self
        chances = np.minimum(1, most * self._promise())
        kept = np.diff(np.floor(chances.cumsum() + rng.random()), prepend=0) > 0
        return replace(self, weights=self.weights / chances, exact=False)[kept]

    def _promise(self) -> Amounts:
        """[layout]: a guess at its share of all whole layouts."""
        table = self.position.table
        worth = CHANCE_TO_COVER ** -table.covers[:, self.position.hits].sum(axis=1)
        for ship, choices in self.position.unhit_berths.items():
            worth[table.ship == ship] /= len(choices) + 1
        promise = self.weights * worth[self.berths].prod(axis=0)
        return promise / promise.sum()

    def _laying(self, berths: Numbers, room: Flags) -> Self:
        """A new layout for each raised flag of `room`."""
        parents, choices = np.divmod(np.flatnonzero(room), max(1, len(berths)))
        grown, chosen = self[parents], berths[choices]
        grown.berths[self.position.table.ship[chosen], np.arange(len(grown))] = chosen
        return grown

    def _with(self, others: Self) -> Self:
        return replace(
            self,
            berths=np.hstack([self.berths, others.berths]),
            weights=np.hstack([self.weights, others.weights]),
            exact=self.exact and others.exact,
        )


def _even_draw(chances: Amounts, columns: int, rng: Generator) -> Flags:
    """Flags raised with each row's chance, and spread evenly over both rows and columns.

    So each layout and each berth gets close to its fair share of the sample, which
    independent draws would need many times the sample to match.
    """
    down = (rng.random() + GOLDEN_RATIO * np.arange(len(chances))) % 1
    across = rng.permutation(columns) / columns
    turns = down.astype(np.float32)[:, None] + across.astype(np.float32)
    return turns - np.floor(turns) < chances.astype(np.float32)[:, None]
