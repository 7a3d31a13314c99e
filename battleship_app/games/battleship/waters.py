"""One side's waters: its fleet and the shots that have fallen there."""

from enum import StrEnum
from functools import reduce
from typing import NamedTuple, Self

from battleship_app.games.battleship.errors import AlreadyFired, KnownEmpty, OffTheGrid
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.ships import Fleet, Ship
from battleship_app.games.cells import Cell


class Result(StrEnum):
    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"


class Shot(NamedTuple):
    """All that the shooter is told."""

    cell: Cell
    result: Result
    sunk: Ship | None = None

    @property
    def named(self) -> str:
        """The name of the ship that a hit struck, where the rules tell it."""
        return ""


class NamedHit(Shot):
    """The name is not a field of the tuple, so that every shot unpacks into three values."""

    _name: str

    @classmethod
    def on(cls, cell: Cell, name: str) -> Self:
        hit = cls(cell, Result.HIT)
        hit._name = name
        return hit

    @property
    def named(self) -> str:
        return self._name


class Chart(NamedTuple):
    """What one viewer knows of one side's waters."""

    rules: RuleSet
    shots: tuple[Shot, ...] = ()
    sunk: Fleet = ()
    """In the order in which they sank."""
    afloat: Fleet = ()
    """Empty unless the viewer may see the fleet."""

    @property
    def hits(self) -> int:
        return sum(shot.result is not Result.MISS for shot in self.shots)

    @property
    def ships_left(self) -> int:
        return len(self.rules.ships) - len(self.sunk)

    @property
    def to_sink(self) -> Fleet:
        """The rule set's ships that are still afloat. Of two namesakes, the first sinks first."""
        ships = list(self.rules.ships)
        for wreck in self.sunk:
            ships.remove(next(ship for ship in ships if ship.name == wreck.name))
        return tuple(ships)

    @property
    def named_hits(self) -> dict[Cell, str]:
        """The hits on ships afloat whose names were told."""
        if not self.rules.named_hits:
            return {}
        wrecked = {cell for ship in self.sunk for cell in ship.cells}
        return {
            shot.cell: shot.named for shot in self.shots if shot.named and shot.cell not in wrecked
        }

    @property
    def proved_empty(self) -> set[Cell]:
        """Water round the sunk ships, where the rules let no other lie. Some may be misses."""
        if self.rules.touching:
            return set()
        around = (self.rules.claim(ship) - ship.cells for ship in self.sunk)
        return {cell for cells in around for cell in cells if cell.is_within(self.rules.size)}

    @property
    def open_cells(self) -> list[Cell]:
        """The cells that may still be fired at."""
        closed = self.proved_empty.union(shot.cell for shot in self.shots)
        return [cell for cell in self.rules.cells if cell not in closed]

    def after(self, shots: int) -> "Chart":
        """The chart as both sides knew it after this many shots."""
        fallen = self.shots[:shots]
        return Chart(self.rules, fallen, tuple(shot.sunk for shot in fallen if shot.sunk))


class Waters(NamedTuple):
    rules: RuleSet
    fleet: Fleet
    shots: tuple[Shot, ...] = ()
    fired: frozenset[Cell] = frozenset()
    sunk: Fleet = ()

    @property
    def all_sunk(self) -> bool:
        return len(self.sunk) == len(self.fleet)

    def check_target(self, cell: Cell) -> None:
        """Raises OffTheGrid, AlreadyFired or KnownEmpty, from public knowledge alone."""
        if not cell.is_within(self.rules.size):
            corner = self.rules.cells[-1]
            raise OffTheGrid(f"{cell} is off the grid, which runs from A1 to {corner}.")
        if cell in self.fired:
            raise AlreadyFired(f"You have already fired at {cell}. Pick another cell.")
        if any(cell in self.rules.claim(ship) for ship in self.sunk):
            raise KnownEmpty(f"{cell} is next to a sunk ship, so it is empty. Pick another cell.")

    def fire(self, *cells: Cell) -> "Waters":
        """Cells fired at together are all checked before the first one lands."""
        for cell in cells:
            self.check_target(cell)
        if len(set(cells)) < len(cells):
            raise AlreadyFired("Each shot of a salvo needs a cell of its own.")
        return reduce(Waters._land, cells, self)

    def public_chart(self) -> Chart:
        return Chart(self.rules, self.shots, self.sunk)

    def full_chart(self) -> Chart:
        afloat = tuple(ship for ship in self.fleet if ship not in self.sunk)
        return Chart(self.rules, self.shots, self.sunk, afloat)

    def _land(self, cell: Cell) -> "Waters":
        fired = self.fired | {cell}
        struck = next((ship for ship in self.fleet if cell in ship.cells), None)
        sunk = self.sunk
        if struck is None:
            shot = Shot(cell, Result.MISS)
        elif struck.cells <= fired:
            shot, sunk = Shot(cell, Result.SUNK, struck), (*sunk, struck)
        elif self.rules.named_hits:
            shot = NamedHit.on(cell, struck.name)
        else:
            shot = Shot(cell, Result.HIT)
        return Waters(self.rules, self.fleet, (*self.shots, shot), fired, sunk)
