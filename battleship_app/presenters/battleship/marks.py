"""An outlined area and ringed cells, as paths to draw over a grid."""

from collections.abc import Collection, Iterable
from typing import TypedDict

from battleship_app.games.cells import Cell


class Marks(TypedDict):
    outline: str
    rings: str


NO_MARKS = Marks(outline="", rings="")

# For the neighbour on each side: where the edge between them starts, and how it runs.
_SIDES = {(-1, 0): (0, 0, "h1"), (1, 0): (0, 1, "h1"), (0, -1): (0, 0, "v1"), (0, 1): (1, 0, "v1")}


def marks(area: Collection[Cell], ringed: Iterable[Cell] = ()) -> Marks:
    outline = (
        f"M{cell.column + x} {cell.row + y}{run}"
        for cell in sorted(area)
        for step, (x, y, run) in _SIDES.items()
        if cell.moved(*step) not in area
    )
    rings = (f"M{column}.1 {row}.5a.4.4 0 10.8 0a.4.4 0 10-.8 0" for row, column in ringed)
    return Marks(outline="".join(outline), rings="".join(rings))
