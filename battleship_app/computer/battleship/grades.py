"""From the odds before each move to grades, skill and luck. docs/review.md defines them."""

from collections.abc import Iterable
from enum import StrEnum
from math import sqrt
from typing import NamedTuple, TypedDict

from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.waters import Result, Shot
from battleship_app.games.cells import Cell

GOOD_SHARE = 0.75
"""The share of the best chance that a good shot has at least."""
EXACT_MARGIN = 0.01
ESTIMATE_MARGIN = 0.04
"""A shot is given the benefit of this much. Each of two estimates may be 0.02 out."""
FEWEST_SHOTS = 5
"""Fewer say nothing about a player's skill."""


class Reading(TypedDict):
    """What a shooter could know before a move. It is saved as it is."""

    odds: list[int | None]
    """In thousandths, for each cell in reading order; None where one may not fire."""
    exact: bool
    empty: list[str]
    """The cells in which no ship could lie. With an estimate, only those fired at are tried."""


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    WEAK = "weak"
    WASTED = "wasted"


class Verdict(NamedTuple):
    shot: Shot
    chance: float
    best_cell: Cell
    best_chance: float
    grade: Grade

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance

    @property
    def is_costly(self) -> bool:
        return self.grade in (Grade.WEAK, Grade.WASTED)

    @property
    def shown_as_best(self) -> Cell:
        """A shot within the margin is a best shot itself, so no other is held up beside it."""
        return self.shot.cell if self.grade is Grade.BEST else self.best_cell


def chances_in(rules: RuleSet, reading: Reading) -> dict[Cell, float]:
    """For the cells that may be fired at."""
    return {
        cell: odds / 1000
        for cell, odds in zip(rules.cells, reading["odds"], strict=True)
        if odds is not None
    }


def best_cells(rules: RuleSet, reading: Reading) -> list[Cell]:
    """All where a single shot is graded best."""
    chances = chances_in(rules, reading)
    best = max(chances.values())
    return [
        cell for cell, chance in chances.items() if chance and chance + _margin(reading) >= best
    ]


def _margin(reading: Reading) -> float:
    return EXACT_MARGIN if reading["exact"] else ESTIMATE_MARGIN


def judge(rules: RuleSet, shots: tuple[Shot, ...], reading: Reading) -> list[Verdict]:
    """A salvo is held against as many of the likeliest cells."""
    chances = chances_in(rules, reading)
    fired = sorted((shot.cell for shot in shots), key=chances.__getitem__, reverse=True)
    likeliest = sorted(chances, key=lambda cell: (-chances[cell], cell not in fired))[: len(fired)]
    passed_over = (cell for cell in likeliest if cell not in fired)
    instead = {cell: cell if cell in likeliest else next(passed_over) for cell in fired}
    margin = _margin(reading)

    def verdict(shot: Shot) -> Verdict:
        chance, best = chances[shot.cell], chances[instead[shot.cell]]
        if str(shot.cell) in reading["empty"] and best:  # a late salvo may have nothing better
            grade = Grade.WASTED
        elif chance + margin >= best:
            grade = Grade.BEST
        else:
            grade = Grade.GOOD if chance + margin >= GOOD_SHARE * best else Grade.WEAK
        return Verdict(shot, chance, instead[shot.cell], best, grade)

    return list(map(verdict, shots))


def skill(verdicts: list[Verdict]) -> float | None:
    """The share of the best chances that these shots took."""
    available = sum(each.best_chance for each in verdicts)
    return sum(each.chance for each in verdicts) / available if available else None


def luck_in_deviations(verdicts: list[Verdict]) -> float:
    """The luck, in standard deviations of what these shots could have brought."""
    variance = sum(each.chance * (1 - each.chance) for each in verdicts)
    return luck(verdicts) / sqrt(variance) if variance else 0


def luck(verdicts: Iterable[Verdict]) -> float:
    """Hits made, less hits expected."""
    return sum((each.shot.result is not Result.MISS) - each.chance for each in verdicts)
