"""Cells, named by a column letter and a row number: B4."""

import re
from string import ascii_uppercase
from typing import NamedTuple, Self

from battleship_app.errors import Refusal

_NAME = re.compile(r"\s*([A-Za-z])([1-9][0-9]?)\s*")


class NotACell(Refusal):
    pass


class Cell(NamedTuple):
    """Counted from zero at the top left."""

    row: int
    column: int

    @classmethod
    def parse(cls, name: str) -> Self:
        """Read a name in either letter case. Raises NotACell."""
        if not (parts := _NAME.fullmatch(name)):
            raise NotACell("A cell is a column letter and a row number, like B4.")
        return cls(int(parts[2]) - 1, ascii_uppercase.index(parts[1].upper()))

    def __str__(self) -> str:
        return f"{ascii_uppercase[self.column]}{self.row + 1}"

    def moved(self, down: int, right: int) -> "Cell":
        return Cell(self.row + down, self.column + right)

    def steps_to(self, other: "Cell") -> int:
        return abs(self.row - other.row) + abs(self.column - other.column)

    def is_within(self, size: int) -> bool:
        return 0 <= self.row < size and 0 <= self.column < size
