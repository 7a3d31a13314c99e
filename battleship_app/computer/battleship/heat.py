"""The odds as a board's heat map."""

from collections.abc import Iterable
from typing import TypedDict

from battleship_app.computer.battleship.grades import Reading
from battleship_app.games.cells import Cell


class Heat(TypedDict):
    odds: list[int]
    """In percent, for each cell in reading order; -1 where one may not fire."""
    top: int
    best: list[str]


def heat(reading: Reading, best: Iterable[Cell]) -> Heat:
    odds = [-1 if each is None else round(each / 10) for each in reading["odds"]]
    return Heat(odds=odds, top=max(1, *odds), best=list(map(str, best)))
