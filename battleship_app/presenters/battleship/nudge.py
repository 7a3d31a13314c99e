"""A nudge in words, and as an area on the grid."""

from itertools import product
from typing import TypedDict

from battleship_app.computer.battleship.hints import Nudge
from battleship_app.games.cells import Cell
from battleship_app.presenters.battleship.marks import Marks, marks

_PLACES = (
    ("at the top left", "at the top", "at the top right"),
    ("on the left", "in the middle", "on the right"),
    ("at the bottom left", "at the bottom", "at the bottom right"),
)


class NudgeData(TypedDict):
    words: str
    marks: Marks


def nudge_data(nudge: Nudge) -> NudgeData:
    first, last = map(Cell.parse, nudge["corners"])
    rows, columns = (range(low, high + 1) for low, high in zip(first, last, strict=True))
    row, column = (3 * (each[0] + each[-1] + 1) // (2 * nudge["size"]) for each in (rows, columns))
    hit, where = nudge["hit"], f"The likeliest cell is between {first} and {last}."
    advice = f"Follow up the hit at {hit}." if hit else f"Search {_PLACES[row][column]}."
    area = {Cell(*cell) for cell in product(rows, columns)}
    return NudgeData(words=f"{advice} {where}", marks=marks(area))
