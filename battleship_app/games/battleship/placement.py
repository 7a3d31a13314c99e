"""Where ships may lie, and fleets placed at random."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from battleship_app.games.battleship.errors import IllegalFleet
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.ships import Fleet, Ship
from battleship_app.games.cells import Cell

LEAST_LEGAL_SHARE = 1 / 10_000
"""Of all draws, for a fleet that can be played. Sea Battle has about one in 3,700."""
MOST_DRAWS = 1_000_000
"""With the least legal share, they all fail once in 10⁴³ fleets."""
MOST_DRAWS_TO_COMPLETE = 50_000
"""Ships that were placed by hand may leave no room for the rest."""
DRAWS_A_SHIP = 3_000

Draft = tuple[Ship | None, ...]
"""A fleet in the making: the rule set's ships in order, with None for each not yet placed."""


class Mask(NamedTuple):
    """A berth, with its cells as the bits of an int."""

    cells: int
    claim: int
    heading: Ship
    corner: Cell


@lru_cache(maxsize=128)
def berths(ship: Ship, size: int) -> Fleet:
    """Every way to lay a rule set's `ship` on an empty grid."""
    return tuple(mask.heading.moved(*mask.corner) for mask in masks_of(ship, size, True))


def random_fleet(rules: RuleSet, rng: Random, keeping: Draft = ()) -> Fleet:
    """A fleet drawn uniformly from all legal layouts. Raises IllegalFleet if none turns up.

    A clash redraws the whole fleet. Redrawing only the ship that clashed would
    favour layouts in which the first ships leave little room for the rest.
    """
    kept = dict(enumerate(keeping))
    choices = {
        number: _choices_for(kept.get(number), ship, rules)
        for number, ship in _largest_first(rules)
    }
    most = MOST_DRAWS_TO_COMPLETE if any(keeping) else MOST_DRAWS
    # The system's random source is slow, and a draw needs little of it.
    fraction = Random(rng.getrandbits(256)).random
    for _ in range(most if all(choices.values()) else 0):
        claimed, drawn = 0, []
        for masks in choices.values():
            mask = masks[int(fraction() * len(masks))]
            if mask.cells & claimed:
                break
            claimed |= mask.claim
            drawn.append(mask)
        else:
            laid = dict(zip(choices, drawn, strict=True))
            return tuple(mask.heading.moved(*mask.corner) for _, mask in sorted(laid.items()))
    raise IllegalFleet("These ships do not fit on the grid.")


@lru_cache(maxsize=256)
def legal_share(rules: RuleSet) -> float:
    """The share of whole draws that are legal, to about a tenth, from a fixed seed.

    Each ship is drawn beside the layouts that have lasted so far, and the shares that last are
    multiplied. Counting whole draws would take twenty times as long.
    """
    rng, share, layouts = Random(0), 1.0, [0]
    for _, ship in _largest_first(rules):
        if not (layouts and (masks := masks_of(ship, rules.size, rules.touching))):
            return 0
        beside, drawn = rng.choices(layouts, k=DRAWS_A_SHIP), rng.choices(masks, k=DRAWS_A_SHIP)
        draws = zip(beside, drawn, strict=True)
        layouts = [claimed | mask.claim for claimed, mask in draws if not claimed & mask.cells]
        share *= len(layouts) / DRAWS_A_SHIP
    return share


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


def _largest_first(rules: RuleSet) -> list[tuple[int, Ship]]:
    """With their numbers. In this order a bad draw shows soonest."""
    return sorted(enumerate(rules.ships), key=lambda each: -len(each[1].cells))


def _choices_for(kept: Ship | None, ship: Ship, rules: RuleSet) -> tuple[Mask, ...]:
    masks = masks_of(ship, rules.size, rules.touching)
    if kept is None:
        return masks
    where = kept.in_corner(), kept.corner
    return tuple(mask for mask in masks if (mask.heading, mask.corner) == where)


@lru_cache(maxsize=128)
def masks_of(ship: Ship, size: int, touching: bool) -> tuple[Mask, ...]:
    """Every way to lay a rule set's `ship` on an empty grid, as bits."""
    masks = []
    for heading in ship.headings():
        cells = as_bits(heading.cells, size)
        claim = cells if touching else as_bits(heading.with_surroundings, size)
        for down, right in product(*(range(size - length + 1) for length in heading.extent)):
            shift = down * (size + 2) + right
            masks.append(Mask(cells << shift, claim << shift, heading, Cell(down, right)))
    return tuple(masks)


def as_bits(cells: Iterable[Cell], size: int) -> int:
    """The grid is given a border, so that no ship's surroundings reach into the next row."""
    return sum(1 << (row + 1) * (size + 2) + column + 1 for row, column in cells)


def _check_berth(rules: RuleSet, ship: Ship, placed: Ship) -> None:
    on_grid = placed.cells and all(cell.is_within(rules.size) for cell in placed.cells)
    if not (on_grid and placed.in_corner() in _headings_of(ship)):
        raise IllegalFleet(f"The {ship.name} must keep its shape and lie on the grid.")


@lru_cache(maxsize=1024)
def _headings_of(ship: Ship) -> tuple[Ship, ...]:
    return ship.headings()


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
