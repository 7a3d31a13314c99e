"""Where the computer puts its own fleet."""

from collections import Counter
from functools import lru_cache
from random import Random
from statistics import fmean

from battleship_app.computer.levels import Level
from battleship_app.games.battleship.placement import berths, random_fleet
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.ships import Fleet
from battleship_app.games.cells import Cell

# Admiral draws this many random fleets, and keeps the best hidden. A larger number would make
# its layouts easier for an opponent to learn.
FLEETS_COMPARED = 6


def hide_fleet(rules: RuleSet, level: Level, rng: Random) -> Fleet:
    """A legal fleet: uniformly random, except that Admiral's leans toward unlikely cells."""
    if level is not Level.ADMIRAL:
        return random_fleet(rules, rng)
    fleets = [random_fleet(rules, rng) for _ in range(FLEETS_COMPARED)]
    return min(fleets, key=lambda fleet: _exposure(rules, fleet))


def _exposure(rules: RuleSet, fleet: Fleet) -> float:
    """How easy the fleet is to find. Small ships weigh most, as they are usually found last."""
    traffic = _traffic(rules)
    return sum(fmean(traffic[cell] for cell in ship.cells) / len(ship.cells) ** 2 for ship in fleet)


@lru_cache(maxsize=32)
def _traffic(rules: RuleSet) -> Counter[Cell]:
    """How many berths cover each cell. A hunter who plays the odds tries the busiest first."""
    laid = (berth for ship in rules.ships for berth in berths(ship, rules.size))
    return Counter(cell for berth in laid for cell in berth.cells)
