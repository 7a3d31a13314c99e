"""The odds as a board's heat map."""

from collections.abc import Iterable
from typing import TypedDict

from battleship_app.computer.battleship.grades import Reading
from battleship_app.games.cells import Cell

LABELLED = 5


class Heat(TypedDict):
    odds: list[int]
    """In percent, for each cell in reading order; -1 where one may not fire."""
    low: int
    top: int
    best: list[str]
    labelled: list[int]
    """The few likeliest cells, as indexes of `odds`. Their numbers are always shown."""


def heat(reading: Reading, best: Iterable[Cell]) -> Heat:
    odds = [-1 if each is None else round(each / 10) for each in reading["odds"]]
    open_cells = [index for index, each in enumerate(odds) if each >= 0]
    likeliest = sorted(open_cells, key=lambda index: -(reading["odds"][index] or 0))
    top = max(1, *odds)
    return Heat(
        odds=odds,
        low=min([top - 1, *(odds[index] for index in open_cells)]),
        top=top,
        best=list(map(str, best)),
        labelled=[index for index in likeliest[:LABELLED] if odds[index]],
    )
