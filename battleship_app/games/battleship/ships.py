"""Ships: a name and the cells under it."""

from dataclasses import dataclass
from typing import Self

from battleship_app.games.battleship.cells import Cell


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

    def moved(self, down: int, right: int) -> "Ship":
        return Ship(self.name, frozenset(cell.moved(down, right) for cell in self.cells))

    def turned(self) -> "Ship":
        """A quarter turn clockwise, brought back to the top left corner."""
        cells = [Cell(column, -row) for row, column in self.cells]
        top, left = min(cell.row for cell in cells), min(cell.column for cell in cells)
        return Ship(self.name, frozenset(cells)).moved(-top, -left)

    def headings(self) -> tuple["Ship", ...]:
        """The different ways it can lie: four for an L, two for a line, one for a block."""
        turns: list[Ship] = [self]
        for _ in range(3):
            turns.append(turns[-1].turned())
        return tuple(dict.fromkeys(turns))


Fleet = tuple[Ship, ...]
