"""The cells to outline beside a mistake's reason. The web server calls this: no NumPy.

A place for a ship is outlined only once a layout of the whole fleet has been found that uses it.
"""

from battleship_app.computer.battleship.reasons import Reason
from battleship_app.computer.battleship.room import Room
from battleship_app.games.battleship.placement import Mask, as_bits, masks_of
from battleship_app.games.battleship.ships import Ship
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.cells import Cell

MOST_TRIES = 3_000
"""Berths to try in the search for one layout. After that, the place is not outlined."""


def outline(reason: Reason, known: Chart) -> frozenset[Cell]:
    """`known` is the chart that the reason was given for."""
    if not reason.places:
        return reason.area
    search, cells = _LayoutSearch(known), set(reason.area)
    for place in reason.places:
        if not place.cells <= cells and search.finds_layout_with(place):
            cells |= place.cells
    return frozenset(cells)


class _LayoutSearch:
    """Backtracking, with sets of cells as the bits of ints."""

    def __init__(self, chart: Chart) -> None:
        room, self._rules = Room(chart), chart.rules
        self._hits = as_bits(room.hits, self._rules.size)
        self._unhit: dict[str, list[Mask]] = {}
        self._over_hits: dict[str, dict[int, list[Mask]]] = {}
        each_hit = [as_bits([hit], self._rules.size) for hit in room.hits]
        for ship in room.ships:
            self._unhit[ship.name], struck = self._allowed(ship, room)
            self._over_hits[ship.name] = {
                hit: [mask for mask in struck if mask.cells & hit] for hit in each_hit
            }
        # The ship with the least room goes first, so that a dead end shows soon.
        names = (ship.name for ship in chart.to_sink)
        self._afloat = sorted(names, key=lambda name: len(self._unhit[name]))
        self._tries = 0

    def finds_layout_with(self, place: Ship) -> bool:
        cells = as_bits(place.cells, self._rules.size)
        claim = as_bits(self._rules.claim(place), self._rules.size)
        self._tries = 0
        others = _without(self._afloat, place.name)
        return bool(cells & ~self._hits) and self._can_lay(others, claim)

    def _allowed(self, ship: Ship, room: Room) -> tuple[list[Mask], list[Mask]]:
        """Its berths that no shot rules out: those clear of the hits, and those over some."""
        size, hits = self._rules.size, self._hits
        others_hits = {cell for cell, name in room.names.items() if name != ship.name}
        closed = as_bits(room.closed | others_hits, size)
        masks = [m for m in masks_of(ship, size, self._rules.touching) if not m.cells & closed]
        unhit = [mask for mask in masks if not mask.claim & hits]
        # A ship cannot touch another's hit, and one that lay wholly on hits would have sunk.
        near = (mask for mask in masks if mask.claim & hits)
        struck = [m for m in near if m.claim & hits == m.cells & hits and m.cells & ~hits]
        return unhit, struck

    def _can_lay(self, ships: list[str], claimed: int) -> bool:
        """Whether these ships can cover the other hits, and all keep off the claimed cells."""
        if not (bare_hits := self._hits & ~claimed):
            return not ships or self._can_lay_one_of(self._unhit[ships[0]], ships[1:], claimed)
        hit = bare_hits & -bare_hits  # the lowest bit
        for name in dict.fromkeys(ships):
            over = self._over_hits[name][hit]
            if self._can_lay_one_of(over, _without(ships, name), claimed):
                return True
        return False

    def _can_lay_one_of(self, masks: list[Mask], others: list[str], claimed: int) -> bool:
        for mask in masks:
            self._tries += 1
            if self._tries > MOST_TRIES:
                return False
            if not mask.cells & claimed and self._can_lay(others, claimed | mask.claim):
                return True
        return False


def _without(ships: list[str], name: str) -> list[str]:
    """The list, with one ship of that name removed."""
    index = ships.index(name)
    return ships[:index] + ships[index + 1 :]
