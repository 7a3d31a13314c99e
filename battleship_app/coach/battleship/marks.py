"""Advice as paths to draw over a grid: an outlined area, ringed cells, and a nudge."""

from collections.abc import Collection, Iterable
from itertools import product
from typing import TypedDict

from battleship_app.computer.battleship.hints import Nudge
from battleship_app.games.cells import Cell


class Marks(TypedDict):
    outline: str
    rings: str


NO_MARKS = Marks(outline="", rings="")

# For the neighbour on each side: where the edge between them starts, and how it runs.
_SIDES = {(-1, 0): (0, 0, "h1"), (1, 0): (0, 1, "h1"), (0, -1): (0, 0, "v1"), (0, 1): (1, 0, "v1")}


_PLACES = (
    ("at the top left", "at the top", "at the top right"),
    ("on the left", "in the middle", "on the right"),
    ("at the bottom left", "at the bottom", "at the bottom right"),
)


def marks(area: Collection[Cell], ringed: Iterable[Cell] = ()) -> Marks:
    outline = (
        f"M{cell.column + x} {cell.row + y}{run}"
        for cell in sorted(area)
        for step, (x, y, run) in _SIDES.items()
        if cell.moved(*step) not in area
    )
    rings = (f"M{column}.1 {row}.5a.4.4 0 10.8 0a.4.4 0 10-.8 0" for row, column in ringed)
    return Marks(outline="".join(outline), rings="".join(rings))


class NudgeData(TypedDict):
    words: str
    marks: Marks


def nudge_data(nudge: Nudge) -> NudgeData:
    first, last = map(Cell.parse, nudge["corners"])
    rows, columns = (range(low, high + 1) for low, high in zip(first, last, strict=True))
    # Which third of the grid the area's middle is in, down and across.
    row, column = (3 * (each[0] + each[-1] + 1) // (2 * nudge["size"]) for each in (rows, columns))
    hit = nudge["hit"]
    near = f"near the hit at {hit}" if hit else _PLACES[row][column]
    words = f"Try {near}, between {first} and {last}. Press Hint again to see the odds."
    area = {Cell(*cell) for cell in product(rows, columns)}
    return NudgeData(words=words, marks=marks(area))
