"""The rack and its discs. A move is a column's letter."""

from itertools import product
from random import Random
from typing import NamedTuple, Self

from battleship_app.errors import Refusal
from battleship_app.games.cells import Cell
from battleship_app.games.protocol import Json, Seat

ROWS = 6
COLUMNS = "ABCDEFG"

Line = frozenset[Cell]

CELLS = tuple(Cell(row, column) for row in range(ROWS) for column in range(len(COLUMNS)))
LINES = tuple(
    line
    for start, (down, right) in product(CELLS, ((0, 1), (1, 0), (1, 1), (1, -1)))
    if (line := Line(start.moved(step * down, step * right) for step in range(4))) <= set(CELLS)
)
_LINES_THROUGH = {cell: [line for line in LINES if cell in line] for cell in CELLS}


class NotAColumn(Refusal):
    pass


class ColumnFull(Refusal):
    pass


class RackClosed(Refusal):
    pass


class Rack(NamedTuple):
    """Nothing in it is secret, so it is its own view."""

    first: Seat = Seat.ONE
    drops: tuple[Cell, ...] = ()
    """Where each disc came to rest."""
    won_by: Line = Line()
    """The cells of every line that the last disc made."""

    @property
    def to_move(self) -> Seat:
        return self.owner(len(self.drops))

    @property
    def winner(self) -> Seat | None:
        return self.to_move.other if self.won_by else None

    @property
    def is_over(self) -> bool:
        return bool(self.won_by) or len(self.drops) == len(CELLS)

    @property
    def open_columns(self) -> list[str]:
        return [name for column, name in enumerate(COLUMNS) if Cell(0, column) not in self.drops]

    def owner(self, drop: int) -> Seat:
        """The seat that dropped the disc with this index."""
        return self.first.other if drop % 2 else self.first

    def landing(self, column: int) -> Cell:
        """Where a disc would rest. For a full column, that is above the rack."""
        return Cell(ROWS - 1 - sum(cell.column == column for cell in self.drops), column)

    def play(self, move: str) -> "Rack":
        if self.is_over:
            raise RackClosed("This game is over.")
        if (name := move.strip().upper()) not in tuple(COLUMNS):
            raise NotAColumn(f"A column is a letter from {COLUMNS[0]} to {COLUMNS[-1]}.")
        if (cell := self.landing(COLUMNS.index(name))).row < 0:
            raise ColumnFull(f"Column {name} is full. Pick another.")
        drops = (*self.drops, cell)
        own = set(drops[::-2])
        made = (line for line in _LINES_THROUGH[cell] if line <= own)
        return Rack(self.first, drops, Line().union(*made))

    def after(self, drops: int) -> "Rack":
        """The rack as it stood after this many drops."""
        return self if drops == len(self.drops) else Rack(self.first, self.drops[:drops])

    def prepare(self, draft: str | None, change: Json) -> str:
        raise Refusal("A disc is not aimed first: click a column to drop it.")

    def random_move(self, draft: str | None, rng: Random) -> str:
        return rng.choice(self.open_columns)

    def accuracy(self, seat: Seat) -> tuple[int, int]:
        return 0, 0

    def view(self, seat: Seat | None, draft: str | None = None) -> Self:
        return self

    def reveal(self) -> Self:
        return self
