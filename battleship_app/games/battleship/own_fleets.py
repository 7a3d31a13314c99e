"""Fleets that players draw themselves, as text: `xxx,xx.xx`. docs/pages.md has the format."""

import re
from dataclasses import replace
from functools import lru_cache

from battleship_app.games.battleship.errors import UnknownRules
from battleship_app.games.battleship.placement import LEAST_LEGAL_SHARE, legal_share
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.ships import Fleet, Ship

TITLE = "Own fleet"
SIZES = range(6, 13)
MOST_SHIPS, MOST_CELLS = 10, 6
LONGEST_TEXT = 500

_NAMED_SHAPES = (
    Ship.drawn("Torpedo Boat", "#"),
    Ship.drawn("Patrol Boat", "##"),
    Ship.drawn("Destroyer", "###"),
    Ship.drawn("Battleship", "####"),
    Ship.drawn("Aircraft Carrier", "#####"),
    Ship.drawn("Tanker", "######"),
    Ship.drawn("L", "#.", "#.", "##"),
    Ship.drawn("Block", "##", "##"),
)
_OTHER_NAMES = (
    *("Corvette", "Ferry", "Frigate", "Galleon", "Icebreaker"),
    *("Junk", "Ketch", "Schooner", "Trawler", "Yacht"),
)


def as_text(ship: Ship) -> str:
    height, width = ship.extent
    return ".".join(
        "".join("x" if (row, column) in ship.cells else "o" for column in range(width))
        for row in range(height)
    )


def from_text(name: str, text: str) -> Ship:
    return Ship.drawn(name, *text.replace("x", "#").split("."))


@lru_cache(maxsize=256)
def own_rules(size: int, fleet: str, touching: bool = True, named_like: Fleet = ()) -> RuleSet:
    """Raises UnknownRules, which says what to change. `require_room` has the slow check.

    `named_like` is the fleet that it was started from, whose ships keep their names.
    """
    if size not in SIZES:
        raise UnknownRules(f"The grid can be from {SIZES[0]} to {SIZES[-1]} cells a side.")
    return RuleSet(TITLE, size, _named(_shapes(fleet), named_like), touching)


def require_room(rules: RuleSet) -> None:
    """Raises UnknownRules unless the fleet can be drawn at random. Too slow for the event loop."""
    size = rules.size
    if rules.fleet_cells >= size**2:
        fault = f"These ships have {rules.fleet_cells} cells, and the grid has only {size**2}."
    elif not _has_room(rules):
        fault = f"These ships leave too little room on the {size}×{size} grid to be hidden there."
    else:
        return
    raise UnknownRules(f"{fault} {_remedy(rules)}")


def _has_room(rules: RuleSet) -> bool:
    return legal_share(rules) >= LEAST_LEGAL_SHARE


def _remedy(rules: RuleSet) -> str:
    """Suggests a larger grid, or touching, only if that alone would make enough room."""
    larger = (size for size in SIZES if size > rules.size and _has_room(replace(rules, size=size)))
    ways = []
    if enough := next(larger, None):
        ways.append(f"choose a grid of {enough}×{enough}")
    if not rules.touching and _has_room(replace(rules, touching=True)):
        ways.append("let ships touch")
    return f"{', or '.join([*ways, 'use fewer or smaller ships']).capitalize()}."


def _shapes(fleet: str) -> list[Ship]:
    if len(fleet) > LONGEST_TEXT:
        raise UnknownRules(f"A fleet’s text can have at most {LONGEST_TEXT} characters.")
    if not (text := "".join(fleet.lower().split())):
        raise UnknownRules("A fleet needs a ship. Draw one.")
    if not set(text) <= set("xo.,"):
        raise UnknownRules(
            "A fleet is written with x for a cell and o for a gap, "
            "with dots between rows and commas between ships."
        )
    if re.search(r"[xo]\s+[xo]", fleet.lower()):
        raise UnknownRules(
            "A fleet has commas between its ships and dots between rows, not spaces."
        )
    if len(drawings := text.split(",")) > MOST_SHIPS:
        raise UnknownRules(f"A fleet can have at most {MOST_SHIPS} ships. Remove some.")
    return [_shape(f"Ship {number}", each) for number, each in enumerate(drawings, start=1)]


def _shape(name: str, text: str) -> Ship:
    ship = from_text(name, text)
    if not ship.cells:
        raise UnknownRules(f"{name} has no cells. Draw it, or remove it.")
    if len(ship.cells) > MOST_CELLS:
        raise UnknownRules(f"{name} has {len(ship.cells)} cells. The most is {MOST_CELLS}.")
    joined = {min(ship.cells)}
    for _ in ship.cells:
        joined |= {cell for cell in ship.cells if 1 in map(cell.steps_to, joined)}
    if joined != ship.cells:
        raise UnknownRules(f"{name} is in pieces. Join its cells side to side.")
    # Lying down, no ship is more than three rows high, which a list of ships has room for.
    return ship.turned() if ship.extent[0] > 3 else ship.in_corner()


def _named(shapes: list[Ship], named_like: Fleet) -> Fleet:
    """Gives each ship a name. Ships of one shape get the same one, unless `named_like` has two."""
    taken = {ship.name for ship in named_like}
    known = [*named_like, *(ship for ship in _NAMED_SHAPES if ship.name not in taken)]
    unused = list(named_like)
    spare = iter(_OTHER_NAMES)
    fleet = []
    for shape in shapes:
        if ship := _of_shape(shape, unused):
            unused.remove(ship)
        elif not (ship := _of_shape(shape, known)):
            ship = Ship(next(spare), shape.cells)
            known.append(ship)
        fleet.append(ship)
    return tuple(fleet)


def _of_shape(shape: Ship, ships: list[Ship]) -> Ship | None:
    headings = {heading.cells for heading in shape.headings()}
    return next((ship for ship in ships if ship.cells in headings), None)
