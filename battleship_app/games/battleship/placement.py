"""Where ships may lie, and fleets placed at random."""

from functools import cache
from itertools import combinations, product, zip_longest
from random import Random

from battleship_app.games.battleship.errors import IllegalFleet
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.ships import Fleet, Ship
from battleship_app.games.cells import Cell

# One draw in twenty is legal for the tightest rule set, so only one whose
# ships hardly fit can use these up.
MOST_DRAWS = 10_000

Draft = tuple[Ship | None, ...]
"""A fleet in the making: the rule set's ships in order, with None for each not yet placed."""


@cache
def berths(ship: Ship, size: int) -> Fleet:
    """Every way to lay a rule set's `ship` on an empty grid."""
    laid = (
        heading.moved(down, right)
        for heading in ship.headings()
        for down, right in product(range(size), repeat=2)
    )
    return tuple(berth for berth in laid if all(cell.is_within(size) for cell in berth.cells))


def random_fleet(rules: RuleSet, rng: Random, keeping: Draft = ()) -> Fleet:
    """A fleet drawn uniformly from all legal layouts. Raises IllegalFleet if none turns up.

    A clash redraws the whole fleet. Redrawing only the ship that clashed would
    favour layouts in which the first ships leave little room for the rest.
    """
    choices = [
        (kept,) if kept else berths(ship, rules.size)
        for ship, kept in zip_longest(rules.ships, keeping)
    ]
    for _ in range(MOST_DRAWS if all(choices) else 0):
        fleet = tuple(rng.choice(options) for options in choices)
        if not _clash(rules, fleet):
            return fleet
    raise IllegalFleet("These ships do not fit on the grid.")


def place(rules: RuleSet, draft: Draft, number: int, heading: int, corner: Cell) -> Draft:
    """The draft with one ship put down, or moved. Raises IllegalFleet."""
    if number not in range(len(rules.ships)):
        raise IllegalFleet("There is no such ship in this fleet.")
    headings = rules.ships[number].headings()
    if heading not in range(len(headings)):
        raise IllegalFleet(f"The {headings[0].name} cannot be turned that way.")
    ship = headings[heading].moved(*corner)
    _check_berth(rules, rules.ships[number], ship)
    others = (other for each, other in enumerate(draft) if other and each != number)
    _check_apart(rules, (*others, ship))
    return (*draft[:number], ship, *draft[number + 1 :])


def check_fleet(rules: RuleSet, draft: Draft) -> Fleet:
    """The draft as a fleet, if it is whole, in order and legal. Raises IllegalFleet."""
    if len(draft) != len(rules.ships):
        raise IllegalFleet(f"A fleet has {len(rules.ships)} ships.")
    for ship, placed in zip(rules.ships, draft, strict=True):
        if placed is None:
            raise IllegalFleet(f"The {ship.name} has yet to be placed.")
        _check_berth(rules, ship, placed)
    fleet = tuple(filter(None, draft))
    _check_apart(rules, fleet)
    return fleet


def _check_berth(rules: RuleSet, ship: Ship, placed: Ship) -> None:
    if placed not in berths(ship, rules.size):
        raise IllegalFleet(f"The {ship.name} must keep its shape and lie on the grid.")


def _check_apart(rules: RuleSet, fleet: Fleet) -> None:
    if clash := _clash(rules, fleet):
        one, other = clash
        meet = "overlap" if one.cells & other.cells else "touch"
        raise IllegalFleet(f"The {other.name} would {meet} the {one.name}.")


def _clash(rules: RuleSet, fleet: Fleet) -> tuple[Ship, Ship] | None:
    for one, other in combinations(fleet, 2):
        if not rules.claim(one).isdisjoint(other.cells):
            return one, other
    return None
