"""Rule sets are data: a grid and the ships that go on it."""

from dataclasses import dataclass
from functools import cached_property

from battleship_app.games.battleship.ships import Fleet, Ship
from battleship_app.games.cells import Cell


@dataclass(frozen=True)
class RuleSet:
    title: str
    size: int
    ships: Fleet
    touching: bool = True
    """Whether ships may touch. If not, they keep a cell apart, corners too."""
    named_hits: bool = False
    """Whether a hit tells the name of the ship that it struck."""

    def __hash__(self) -> int:
        """Quicker than hashing every ship, and many caches are keyed by a rule set."""
        return hash((self.size, len(self.ships), self.fleet_cells, self.touching))

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(Cell(row, column) for row in range(self.size) for column in range(self.size))

    @cached_property
    def fleet_cells(self) -> int:
        return sum(len(ship.cells) for ship in self.ships)

    def claim(self, ship: Ship) -> frozenset[Cell]:
        """Where no other ship may lie. It can reach past the grid's edge."""
        return ship.cells if self.touching else ship.with_surroundings


TETRIS = RuleSet(
    "Tetris fleet",
    size=8,
    ships=(
        Ship.drawn("L", "#.", "#.", "##"),
        Ship.drawn("Block", "##", "##"),
        Ship.drawn("Line", "####"),
        Ship.drawn("Line", "####"),
    ),
)

CLASSIC = RuleSet(
    "Classic",
    size=10,
    ships=(
        Ship.drawn("Aircraft Carrier", "#####"),
        Ship.drawn("Battleship", "####"),
        Ship.drawn("Destroyer", "###"),
        Ship.drawn("Submarine", "###"),
        Ship.drawn("Patrol Boat", "##"),
    ),
)

SEA_BATTLE = RuleSet(
    "Sea Battle",
    size=10,
    ships=(
        Ship.drawn("Battleship", "####"),
        *[Ship.drawn("Cruiser", "###")] * 2,
        *[Ship.drawn("Destroyer", "##")] * 3,
        *[Ship.drawn("Torpedo Boat", "#")] * 4,
    ),
    touching=False,
)

RULE_SETS = {"tetris": TETRIS, "classic": CLASSIC, "sea-battle": SEA_BATTLE}
