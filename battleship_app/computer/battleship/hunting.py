"""Where Admiral looks when there is no hit to follow up.

A game lasts until the smallest ship is found, while the large ones turn up on the way.
So it pays to give up a little of the odds now for a search that covers the small ones.
"""

from functools import lru_cache
from random import Random

import numpy as np

from battleship_app.computer.battleship.berth_table import Amounts, Flags
from battleship_app.computer.battleship.census import Census
from battleship_app.computer.battleship.position import Position

# A ship counts in inverse proportion to this power of its length.
SMALL_SHIP_STRESS = 2.5
PATTERN_BONUS = 0.2


def hunting_appeal(census: Census, rng: Random) -> Amounts:
    """[cell]: the odds, leaning toward small ships and toward a pattern that must find them."""
    appeal = census.odds(stress=census.position.table.length.clip(1) ** -SMALL_SHIP_STRESS)
    if not (patterns := _patterns(census.position)):
        return appeal
    rng.shuffle(patterns)
    nearest_done = min(patterns, key=lambda pattern: np.count_nonzero(appeal[pattern]))
    return appeal * (1 + PATTERN_BONUS * nearest_done)


def _patterns(position: Position) -> list[Flags]:
    """The sets of diagonals that the smallest ships afloat cannot lie between, if any."""
    if not position.afloat:
        return []
    table = position.table
    shortest = int(table.length[position.possible].min())
    hideouts = table.covers[:, position.possible & (table.length == shortest)]
    diagonals = _diagonals(position.rules.size, shortest)
    return [pattern for pattern in diagonals if hideouts[pattern].any(axis=0).all()]


@lru_cache(maxsize=64)
def _diagonals(size: int, spacing: int) -> Flags:
    """[pattern, cell]: each set of diagonals `spacing` cells apart."""
    row, column = np.divmod(np.arange(size**2), size)
    slopes = (row + column, row - column)
    return np.array([slope % spacing == shift for slope in slopes for shift in range(spacing)])
