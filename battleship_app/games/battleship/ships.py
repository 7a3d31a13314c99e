"""Ships: a name and the cells under it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Self

from battleship_app.games.cells import Cell


@dataclass(frozen=True)
class Ship:
    """In a rule set a ship lies in the top left corner; in a fleet, where it was placed."""

    name: str
    cells: frozenset[Cell]

    @classmethod
    def drawn(cls, name: str, *rows: str) -> Self:
        """A ship from a picture of it, with # for each of its cells."""
        cells = (
            Cell(row, column)
            for row, marks in enumerate(rows)
            for column, mark in enumerate(marks)
            if mark == "#"
        )
        return cls(name, frozenset(cells))

    @property
    def extent(self) -> tuple[int, int]:
        """The height and the width of the box round it."""
        rows, columns = zip(*self.cells, strict=True)
        return max(rows) - min(rows) + 1, max(columns) - min(columns) + 1

    @cached_property
    def with_surroundings(self) -> frozenset[Cell]:
        steps = list(product((-1, 0, 1), repeat=2))
        return frozenset(cell.moved(*step) for cell in self.cells for step in steps)

    @property
    def corner(self) -> Cell:
        """The top left of the box round it, which an L may not cover."""
        return Cell(min(row for row, _ in self.cells), min(column for _, column in self.cells))

    def moved(self, down: int, right: int) -> "Ship":
        return Ship(self.name, frozenset(cell.moved(down, right) for cell in self.cells))

    def turned(self) -> "Ship":
        """A quarter turn clockwise, brought back to the top left corner."""
        return Ship(
            self.name, frozenset(Cell(column, -row) for row, column in self.cells)
        ).in_corner()

    def in_corner(self) -> "Ship":
        return self.moved(-self.corner.row, -self.corner.column)

    def headings(self) -> tuple["Ship", ...]:
        """The different ways it can lie: four for an L, two for a line, one for a block."""
        turns: list[Ship] = [self]
        for _ in range(3):
            turns.append(turns[-1].turned())
        return tuple(dict.fromkeys(turns))


Fleet = tuple[Ship, ...]
