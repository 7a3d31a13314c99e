"""Admiral fires by the odds over all layouts that fit the shots."""

from functools import lru_cache
from random import Random

import numpy as np

from battleship_app.computer.battleship.berth_table import Amounts, Flags
from battleship_app.computer.battleship.census import Census, take_census
from battleship_app.computer.battleship.endgame import Endgame
from battleship_app.computer.battleship.position import Position
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.cells import Cell

# Each cell's score is raised at random by up to this fraction. Without that, the noise in
# an estimate would break ties the same way in every game.
TIE = 0.02

# In a search, a ship's berths are weighted by 1 / length ** SMALL_SHIP_STRESS.
SMALL_SHIP_STRESS = 2.5
PATTERN_BONUS = 0.2

ENDGAME_LAYOUTS = 200
"""Admiral looks ahead when no more layouts than this are left."""
ENDGAME_CANDIDATES = 6
MOST_RECOUNTS = 2
"""How often the layouts are counted again within a salvo. Later picks use a quicker estimate."""


def admiral_targets(chart: Chart, cells: list[Cell], count: int, rng: Random) -> list[Cell]:
    size = chart.rules.size
    left = [cell.row * size + cell.column for cell in cells]
    position = Position.of(chart)
    # The first form is the very call that `odds_of` makes, so both find it in the cache.
    census = take_census(position) if position.is_small else take_census(position, to_quote=False)
    aimed = _salvo(census, left, count, rng) if count > 1 else [_single_shot(census, left, rng)]
    return [Cell(*divmod(cell, size)) for cell in aimed]


def _single_shot(census: Census, cells: list[int], rng: Random) -> int:
    ranked, odds = _ranked(census, cells, rng), census.odds()
    best = ranked[0]
    # A certain hit needs no look-ahead: it must be fired anyway, and tells most if fired now.
    if not census.exact or census.layouts > ENDGAME_LAYOUTS or not 0 < odds[best] < 0.999:
        return best
    possible = [cell for cell in ranked if odds[cell]]
    endgame = Endgame(census.position, possible)
    return min(possible[:ENDGAME_CANDIDATES], key=endgame.misses_after)


def _salvo(census: Census, cells: list[int], count: int, rng: Random) -> list[int]:
    """Picks a salvo one cell at a time, and assumes that each unlikely pick misses.

    Simply taking the likeliest cells would often aim several shots at the same ship.
    """
    aimed: list[int] = []
    ranked = _ranked(census, cells, rng)
    while True:
        aimed.append(cell := ranked.pop(0))
        if len(aimed) == count:
            return aimed
        if 0 < census.odds()[cell] < 0.5:
            if len(aimed) <= MOST_RECOUNTS and census.position.is_small:
                census = take_census(census.position.after_miss(cell), rough=True)
            else:
                census = census.without_berths_over(cell)
            ranked = _ranked(census, ranked, rng)


def _ranked(census: Census, cells: list[int], rng: Random) -> list[int]:
    """The best first. Cells where no ship can be come last, in the order given."""
    appeal = census.odds() if census.position.hits else _search_appeal(census, rng)
    luck = np.random.default_rng(rng.getrandbits(64)).uniform(1, 1 + TIE, len(appeal))
    return sorted(cells, key=(-appeal * luck).tolist().__getitem__)


def _search_appeal(census: Census, rng: Random) -> Amounts:
    """[cell]: its score when there is no hit to follow up.

    A game lasts until the smallest ship is found, and the large ones turn up on the way. So the
    odds are weighted toward small ships, and toward a pattern of cells that is sure to hit them.
    """
    appeal = census.odds(stress=census.position.table.length.clip(1) ** -SMALL_SHIP_STRESS)
    if not (patterns := _patterns(census.position)):
        return appeal
    rng.shuffle(patterns)
    nearest_done = min(patterns, key=lambda pattern: np.count_nonzero(appeal[pattern]))
    return appeal * (1 + PATTERN_BONUS * nearest_done)


def _patterns(position: Position) -> list[Flags]:
    """The sets of diagonals, if any, that cross every berth of the smallest ships afloat."""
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
