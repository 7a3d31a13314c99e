"""Counts the layouts that fit a position, and how many of them use each berth."""

from dataclasses import dataclass
from math import prod

import numpy as np
from numpy.random import Generator

from battleship_app.computer.battleship.berth_table import NOWHERE, Amounts, Numbers
from battleship_app.computer.battleship.layouts import Layouts
from battleship_app.computer.battleship.position import Position
from battleship_app.games.protocol import Refusal

# Up to this many combinations of berths, clashing or not, all layouts are counted.
COUNTABLE = 60_000_000
# It bounds memory even so, in layouts held at once.
MOST_HELD = 200_000

# Beyond that, the layouts in a sample. The odds round hits are high, and so noisier.
SAMPLE = 400
SAMPLE_PER_HIT = 800
LARGEST_SAMPLE = 3600
# Laying a ship over a hit is cheap, so that stage keeps this many times as many.
WIDER_OVER_HITS = 3
# A sample that is worth less than this part of its size is drawn again, larger.
LEAST_YIELD = 0.1

BATCH = 1024


class NoLayoutFits(Refusal):
    pass


@dataclass(frozen=True)
class Census:
    position: Position
    layouts: float
    """How many fit. Ships of the same shape count as different."""
    shares: Amounts
    """[berth]: the part of those layouts that use it."""
    exact: bool

    def odds(self, stress: Amounts | float = 1) -> Amounts:
        """[cell]: the chance of a ship afloat, with each berth counted `stress` times.

        Even in an estimate, a cell is above zero only if a real layout covers it.
        """
        return (self.shares * stress) @ self.position.table.covers


def take_census(position: Position, rng: Generator) -> Census:
    """Raises NoLayoutFits, and only when a full count has proved it."""
    choices = np.bincount(position.table.ship[position.possible])
    if prod(filter(None, choices.tolist())) <= COUNTABLE:
        sample = MOST_HELD
    else:
        sample = min(SAMPLE + SAMPLE_PER_HIT * int(position.hits.sum()), LARGEST_SAMPLE)
    enough = LEAST_YIELD * min(sample, LARGEST_SAMPLE)
    while True:
        layouts = Layouts.blank(position).covering_hits(WIDER_OVER_HITS * sample, rng)
        layouts = layouts.leaving(2, sample, rng)
        counts, uses = _count(layouts)
        total = float(counts.sum())
        if layouts.exact and not total:
            raise NoLayoutFits("No layout of the fleet fits these shots.")
        # The second term is the effective sample size.
        if layouts.exact or total**2 > enough * (counts @ counts):
            return Census(position, total, uses / total, layouts.exact)
        sample *= 4


def _count(layouts: Layouts) -> tuple[Amounts, Amounts]:
    """How many whole layouts come of each of these, and how many of all use each berth."""
    position, to_lay = layouts.position, layouts.to_lay
    counts, uses = np.zeros(len(layouts)), np.zeros(len(position.table.ship))
    kinds = (1 << np.arange(len(to_lay))) @ to_lay
    for kind in np.flatnonzero(np.bincount(kinds)):
        alike = np.flatnonzero(kinds == kind)
        last = [position.unhit_berths[ship] for ship in position.afloat if to_lay[ship, alike[0]]]
        for start in range(0, len(alike), BATCH):
            batch = alike[start : start + BATCH]
            counts[batch] = _finish(layouts[batch], last, uses)
    for laid in layouts.berths:
        np.add.at(uses, laid, counts)
    uses[NOWHERE] = 0
    return counts, uses


def _finish(layouts: Layouts, last: list[Numbers], uses: Amounts) -> Amounts:
    """Count the ways to lay the `last` ships, two at most, and add their berths to `uses`."""
    if not last:
        return layouts.weights
    ways = [layouts.room_for(berths).astype(np.float32) for berths in last]
    if len(last) == 2:
        # A berth with room is in as many layouts as the other ship has berths with
        # room that fit beside it: one matrix product counts those for all layouts.
        fits = layouts.position.table.fits[last[0]][:, last[1]].astype(np.float32)
        ways = [ways[0] * (ways[1] @ fits.T), ways[1] * (ways[0] @ fits)]
    for berths, each in zip(last, ways, strict=True):
        uses[berths] += layouts.weights.astype(np.float32) @ each
    return layouts.weights * (ways[0] @ np.ones(len(last[0]), dtype=np.float32))
