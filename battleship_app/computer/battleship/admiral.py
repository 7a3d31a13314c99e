"""Admiral fires by the odds over all layouts that fit the shots."""

from random import Random

import numpy as np

from battleship_app.computer.battleship.census import Census, take_census
from battleship_app.computer.battleship.endgame import Endgame
from battleship_app.computer.battleship.hunting import hunting_appeal
from battleship_app.computer.battleship.position import Position
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.cells import Cell

# Cells whose appeal is within this part of each other count as tied. Without it, the
# noise in an estimate would break ties the same way in every game.
TIE = 0.02

ENDGAME_LAYOUTS = 200
ENDGAME_CANDIDATES = 6
MOST_RECOUNTS = 2
"""For a salvo. Its later cells, and those against a large fleet, get a quicker estimate."""


def admiral_targets(chart: Chart, cells: list[Cell], count: int, rng: Random) -> list[Cell]:
    size = chart.rules.size
    left = [cell.row * size + cell.column for cell in cells]
    position = Position.of(chart)
    # The first call is the one that the odds make, so the two share a cached census.
    census = take_census(position) if position.is_small else take_census(position, to_quote=False)
    aimed = _salvo(census, left, count, rng) if count > 1 else [_single_shot(census, left, rng)]
    return [Cell(*divmod(cell, size)) for cell in aimed]


def _single_shot(census: Census, cells: list[int], rng: Random) -> int:
    ranked, odds = _ranked(census, cells, rng), census.odds()
    best = ranked[0]
    # A sure hit has to be fired at some time, and can only tell more by coming first.
    if not census.exact or census.layouts > ENDGAME_LAYOUTS or not 0 < odds[best] < 0.999:
        return best
    possible = [cell for cell in ranked if odds[cell]]
    endgame = Endgame(census.position, possible)
    return min(possible[:ENDGAME_CANDIDATES], key=endgame.misses_after)


def _salvo(census: Census, cells: list[int], count: int, rng: Random) -> list[int]:
    """Each cell is the best if those before it that will probably miss do miss.

    The likeliest cells taken one by one would often be bets on the same ship.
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
    appeal = census.odds() if census.position.hits else hunting_appeal(census, rng)
    luck = np.random.default_rng(rng.getrandbits(64)).uniform(1, 1 + TIE, len(appeal))
    return sorted(cells, key=(-appeal * luck).tolist().__getitem__)
