"""Where ships may lie, and fleets placed at random."""

from functools import cache
from itertools import combinations, product
from random import Random

from battleship_app.games.battleship.errors import IllegalFleet
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.ships import Fleet, Ship

# More than one draw in four is legal for the tetris fleet, so only a rule set
# whose ships hardly fit can use these up.
MOST_DRAWS = 10_000


@cache
def berths(ship: Ship, size: int) -> Fleet:
    """Every way to lay a rule set's `ship` on an empty grid."""
    laid = (
        heading.moved(down, right)
        for heading in ship.headings()
        for down, right in product(range(size), repeat=2)
    )
    return tuple(berth for berth in laid if all(cell.is_within(size) for cell in berth.cells))


def random_fleet(rules: RuleSet, rng: Random) -> Fleet:
    """A fleet drawn uniformly from all legal layouts. Raises IllegalFleet if none turns up.

    A clash redraws the whole fleet. Redrawing only the ship that clashed would
    favour layouts in which the first ships leave little room for the rest.
    """
    choices = [berths(ship, rules.size) for ship in rules.ships]
    for _ in range(MOST_DRAWS if all(choices) else 0):
        fleet = tuple(rng.choice(options) for options in choices)
        if not _clash(fleet):
            return fleet
    raise IllegalFleet("These ships do not fit on the grid.")


def check_fleet(rules: RuleSet, fleet: Fleet) -> None:
    """Raise IllegalFleet unless `fleet` is the rule set's ships, in order and legally placed."""
    if len(fleet) != len(rules.ships):
        raise IllegalFleet(f"A fleet has {len(rules.ships)} ships.")
    for ship, placed in zip(rules.ships, fleet, strict=True):
        if placed not in berths(ship, rules.size):
            raise IllegalFleet(f"The {ship.name} must keep its shape and lie on the grid.")
    if clash := _clash(fleet):
        raise IllegalFleet(f"The {clash[1].name} would overlap the {clash[0].name}.")


def _clash(fleet: Fleet) -> tuple[Ship, Ship] | None:
    for one, other in combinations(fleet, 2):
        if not one.cells.isdisjoint(other.cells):
            return one, other
    return None
