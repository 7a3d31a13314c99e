"""Layouts that fit a position, built a ship at a time and thousands at once.

Ships are placed over the hits first, so that few partial layouts are dead ends. Drawing whole
fleets, and rejecting those that leave a hit uncovered, would find almost nothing.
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
WAYS_OVER_A_HIT = 34
"""The classic fleet's berths over one cell. With more, fewer layouts are kept, to save memory."""


@dataclass(frozen=True)
class Layouts:
    """Partial layouts: all that there are, or a weighted sample of them."""

    position: Position
    berths: Numbers
    """[ship, layout]: NOWHERE for a ship that is sunk or not yet laid."""
    weights: Amounts
    """[layout]: how many layouts it represents. It is 1 unless they were sampled."""
    exact: bool = True

    @classmethod
    def blank(cls, position: Position) -> Self:
        return cls(position, np.full((len(position.rules.ships), 1), NOWHERE), np.ones(1))

    def __len__(self) -> int:
        return len(self.weights)

    def __getitem__(self, which: Numbers) -> Self:
        return replace(self, berths=self.berths.take(which, axis=1), weights=self.weights[which])

    @property
    def to_lay(self) -> Flags:
        """[ship, layout]: afloat, and not yet laid."""
        afloat = [ship in self.position.afloat for ship in range(len(self.berths))]
        return (self.berths == NOWHERE) & np.array(afloat)[:, None]

    @property
    def most_completions(self) -> float:
        """An upper bound on the ways to complete these layouts: it ignores clashes."""
        choices = self.position.unhit_berths
        counts = np.array([[len(choices.get(ship, ()))] for ship in range(len(self.berths))])
        return float(self.weights @ np.where(self.to_lay, counts, 1.0).prod(axis=0))

    def room_for(self, berths: Numbers) -> Flags:
        """[layout, berth]: the berth clashes with none of the layout's ships."""
        fits = np.ascontiguousarray(self.position.table.fits[berths].T)
        room = np.ones((len(self), len(berths)), dtype=np.bool_)
        for laid in self.berths[(self.berths != NOWHERE).any(axis=1)]:
            room &= fits.take(laid, axis=0)
        return room

    def lifting(self, ship: int) -> Self:
        """The same layouts, with that ship taken off the grid."""
        berths = self.berths.copy()
        berths[ship] = NOWHERE
        return replace(self, berths=berths)

    def covering_hits(self, most: int, rng: Generator) -> Self:
        """Places ships until every hit is covered, keeping up to `most` layouts at each hit."""
        position, layouts = self.position, self
        choices = {hit: position.berths_over(hit) for hit in sorted(position.hits)}
        for hit in sorted(choices, key=lambda hit: len(choices[hit])):
            ways = max(WAYS_OVER_A_HIT, len(choices[hit]))
            layouts = layouts._thinned(max(1, most * WAYS_OVER_A_HIT // ways), rng)
            covered = position.table.covers[hit][layouts.berths].any(axis=0)
            if not covered.all():
                bare = layouts[np.flatnonzero(~covered)]
                layouts = layouts[np.flatnonzero(covered)]._with(bare._covering(choices[hit]))
        return layouts

    def leaving(self, spare: int, most: int, rng: Generator) -> Self:
        """Places unhit ships until only `spare` are left to place. Keeps about `most` layouts."""
        layouts, choices = self._thinned(most, rng), self.position.unhit_berths
        for ship in sorted(choices, key=lambda ship: len(choices[ship])):
            to_lay = layouts.to_lay
            due = to_lay[ship] & (to_lay.sum(axis=0) > spare)
            if due.any():
                quotas = most * layouts._promise()[due]
                grown = layouts[np.flatnonzero(due)]._branching(choices[ship], quotas, most, rng)
                layouts = layouts[np.flatnonzero(~due)]._with(grown)
        return layouts

    def _covering(self, berths: Numbers) -> Self:
        """Adds one of these berths, in every way that leaves enough ships for the other hits."""
        shortfall = self.position.shortfall
        slack = self.position.slack - shortfall[self.berths].sum(axis=0)
        room = self.room_for(berths) & (shortfall[berths] <= slack[:, None])
        return self._laying(berths, np.flatnonzero(room))

    def _branching(self, berths: Numbers, quotas: Amounts, most: int, rng: Generator) -> Self:
        """Adds one ship in every way, or if that makes over `most`, in `quotas` ways each."""
        openings = np.flatnonzero(self.room_for(berths))
        if len(openings) <= most:
            return self._laying(berths, openings)
        bounds = openings.searchsorted(np.arange(len(self) + 1) * len(berths))
        ways = np.diff(bounds)
        taken = np.minimum(ways, quotas.round().clip(1).astype(np.intp))
        strides = ways / taken.clip(1)
        # Each layout takes evenly spaced openings, and the layouts start at evenly spaced
        # offsets. Independent draws would need several times the sample to be as accurate.
        offsets = (rng.permutation(len(self)) + rng.random()) / len(self)
        parents = np.arange(len(self)).repeat(taken)
        steps = np.arange(len(parents)) - (taken.cumsum() - taken)[parents]
        picks = bounds[parents] + ((steps + offsets[parents]) * strides[parents]).astype(np.intp)
        sampled = replace(self, weights=self.weights * strides, exact=False)
        return sampled._laying(berths, openings[picks])

    def _thinned(self, most: int, rng: Generator) -> Self:
        """A systematic sample, in which those kept take on the weight of those dropped."""
        if len(self) <= most:
            return self
        chances = np.minimum(1, most * self._promise())
        kept = np.flatnonzero(np.diff(np.floor(chances.cumsum() + rng.random()), prepend=0))
        return replace(self, weights=self.weights / chances, exact=False)[kept]

    def _promise(self) -> Amounts:
        """[layout]: a guess at its share of all whole layouts."""
        position = self.position
        worth = (1 / CHANCE_TO_COVER) ** position.hits_under
        for ship, choices in position.unhit_berths.items():
            worth[position.table.ship == ship] /= len(choices) + 1
        promise = self.weights * worth[self.berths].prod(axis=0)
        return promise / promise.sum()

    def _laying(self, berths: Numbers, openings: Numbers) -> Self:
        """Makes a layout for each opening: a flat index into `room_for(berths)`."""
        parents, choices = np.divmod(openings, max(1, len(berths)))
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
