"""Counts the layouts that fit a position, and how many of them use each berth."""

from dataclasses import dataclass
from functools import lru_cache
from math import prod

import numpy as np

from battleship_app.computer.battleship.berth_table import NOWHERE, Amounts, Numbers
from battleship_app.computer.battleship.layouts import CHANCE_TO_COVER, Layouts
from battleship_app.computer.battleship.position import Position
from battleship_app.errors import Refusal

# Layouts are counted exactly if the rule set, or else the position, has no more than this many
# combinations of berths. Combinations in which ships overlap are included.
SMALL_RULE_SET = 60_000_000
SMALL_POSITION = 5_000_000

# The most partial layouts in memory at once: for a small rule set, and for any other.
MOST_HELD_IN_FULL = 200_000
MOST_HELD = 12_000
# The layouts in a sample. Each hit adds some, because the odds near a hit are noisier.
SAMPLE = 1000
SAMPLE_PER_HIT = 400
BATCH = 1024  # layouts in one matrix product
ROUGHNESS = 5  # a rough census uses this many times fewer layouts

# A sample is drawn again, larger, if its effective size is less than this part of its real size.
LEAST_YIELD = 0.2
# That goes on up to this multiple of the layouts first held, or of LEAST_LIMIT if that is more.
MOST_GROWTH, MOST_GROWTH_IF_SMALL = 2, 64
LEAST_LIMIT = 1000
KEPT_IN_PLACE = 0.25  # see _spread


class NoLayoutFits(Refusal):
    pass


@dataclass(frozen=True)
class Census:
    position: Position
    layouts: float
    """How many fit, or 0 if sampling found none. Ships of the same shape count as different."""
    shares: Amounts
    """[berth]: the fraction of those layouts that use it."""
    exact: bool

    def odds(self, stress: Amounts | float = 1) -> Amounts:
        """[cell]: the chance that a ship afloat is there. `stress` is a weight for each berth.

        Unless `layouts` is 0, a chance above zero proves that some layout covers the cell.
        """
        return self.position.table.covers @ (self.shares * stress)

    def without_berths_over(self, cell: int) -> "Census":
        """A quick estimate for after a miss there: drops the berths over it, and rescales."""
        table = self.position.table
        shares = _to_one_for_each_ship(self.shares * ~table.covers[cell], table.ship)
        return Census(self.position, self.layouts, shares, exact=False)


@lru_cache(maxsize=256)  # openings recur, and cost the most
def take_census(position: Position, rough: bool = False, *, to_quote: bool = True) -> Census:
    """Counts the layouts, or samples them if there are too many.

    By default the odds are accurate enough to show to a player. `to_quote=False` takes a smaller
    sample, and `rough` the smallest, which is only good for choosing between cells. The seed is
    fixed, so the same arguments give the same answer.

    Raises NoLayoutFits only with proof: an exact count of 0, or too little water for the ships.
    """
    rng = np.random.default_rng(0)
    small = prod(np.bincount(position.table.ship[:NOWHERE]).tolist()) <= SMALL_RULE_SET
    in_full = small and not rough
    most = MOST_HELD_IN_FULL if in_full else MOST_HELD
    sample = _sample_size(position, rough, to_quote)
    if rough or not (to_quote or in_full):
        most //= ROUGHNESS
    enough, is_small = LEAST_YIELD * sample, position.is_small
    limit = max(most, LEAST_LIMIT) * (MOST_GROWTH_IF_SMALL if is_small else MOST_GROWTH)
    while True:
        layouts = Layouts.blank(position).covering_hits(most, rng)
        if in_full or layouts.most_completions <= SMALL_POSITION:
            layouts = layouts.leaving(2, most, rng)
            counts, uses = _count(layouts)
        else:
            layouts = layouts.leaving(0, sample, rng)
            counts, uses = layouts.weights, _spread(layouts)
        total = float(counts.sum())
        if layouts.exact and not total:
            raise NoLayoutFits("No layout of the fleet fits these shots.")
        # A layout of weight 1 was not sampled, so it adds no variance.
        variance = counts**2 @ (1 - 1 / layouts.weights)
        is_last = 4 * most > limit
        if total and (is_last or total**2 > enough * variance):
            return Census(position, total, uses / total, layouts.exact)
        if is_last and not position.has_area_enough:
            raise NoLayoutFits("No layout of the fleet fits these shots: too little water is left.")
        if is_last:
            return Census(position, 0, _each_ship_alone(position), exact=False)
        most, sample = 4 * most, 2 * sample


def _each_ship_alone(position: Position) -> Amounts:
    """[berth]: a guess at its share that ignores other ships, for when no layout was found."""
    worth = position.possible / CHANCE_TO_COVER**position.hits_under
    return _to_one_for_each_ship(worth, position.table.ship)


def _to_one_for_each_ship(amounts: Amounts, whose: Numbers) -> Amounts:
    """[berth]: the amounts, scaled so that each ship's add up to 1."""
    totals = np.bincount(whose[:NOWHERE], amounts[:NOWHERE])
    return amounts / np.where(totals, totals, 1)[whose]


def _sample_size(position: Position, rough: bool, to_quote: bool) -> int:
    for_hits = SAMPLE_PER_HIT * len(position.hits)
    if rough:
        return (SAMPLE + for_hits) // ROUGHNESS
    if not to_quote:
        return SAMPLE
    # Where ships may not touch, the weights vary more, so the sample must be larger.
    crowding = 1 if position.rules.touching else 3 if position.is_small else 4
    return crowding * SAMPLE + for_hits


def _spread(sample: Layouts) -> Amounts:
    """[berth]: the weight of the whole layouts that use it.

    In a sampled layout, an unhit ship could equally lie in any berth that the other ships leave
    free. Spreading its weight over those berths removes much of the sampling noise, but it
    overcorrects: a cell that the sample covers too often is too seldom free. So KEPT_IN_PLACE of
    the weight stays on the berth that was drawn, and the two errors cancel.
    """
    position = sample.position
    uses = np.zeros(len(position.table.ship))
    for ship, berths in position.unhit_berths.items():
        laid = sample.berths[ship]
        is_hit = position.hits_under[laid] > 0
        np.add.at(uses, laid, np.where(is_hit, 1, KEPT_IN_PLACE) * sample.weights)
        others = sample[np.flatnonzero(~is_hit)].lifting(ship)
        room = others.room_for(berths).astype(np.float32)
        ways = room @ np.ones(len(berths), dtype=np.float32)
        uses[berths] += ((1 - KEPT_IN_PLACE) * others.weights / ways).astype(np.float32) @ room
    return uses


def _count(layouts: Layouts) -> tuple[Amounts, Amounts]:
    """Returns the ways to complete each partial layout, and the layouts that use each berth."""
    position, to_lay = layouts.position, layouts.to_lay
    counts, uses = np.zeros(len(layouts)), np.zeros(len(position.table.ship))
    # Layouts that lack the same ships are completed together. A kind has a bit for each ship.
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
        # For each free berth of one ship, count the other ship's free berths that do not
        # clash with it. One matrix product does that for all the layouts.
        fits = layouts.position.table.fits[last[0]][:, last[1]].astype(np.float32)
        ways = [ways[0] * (ways[1] @ fits.T), ways[1] * (ways[0] @ fits)]
    for berths, each in zip(last, ways, strict=True):
        uses[berths] += layouts.weights.astype(np.float32) @ each
    return layouts.weights * (ways[0] @ np.ones(len(last[0]), dtype=np.float32))
