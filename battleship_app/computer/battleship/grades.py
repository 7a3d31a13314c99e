"""From the odds before each move to grades, skill and luck. docs/scoring.md defines them."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from math import sqrt
from typing import NamedTuple, TypedDict

from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.battleship.firing import Volley
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.waters import Chart, Result, Shot
from battleship_app.games.cells import Cell
from battleship_app.games.protocol import Seat
from battleship_app.games.records import Move

GOOD_SHARE = 0.75
"""A shot is good if its chance is at least this share of the best chance."""
EXACT_MARGIN = 0.01
ESTIMATE_MARGIN = 0.04
"""Added to a shot's chance before it is graded. Its chance and the best may each be 0.02 out."""
FEWEST_SHOTS = 5
"""Fewer shots than this say nothing about a player's skill."""


class Reading(TypedDict):
    """The odds that a shooter could have known before a move. It is stored as JSON."""

    odds: list[int | None]
    """In thousandths, for each cell in reading order; None where one may not fire."""
    exact: bool
    empty: list[str]
    """The cells in which no ship could lie. If not exact, only the cells fired at are checked."""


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
        """The cell to show as the best one. For a shot that is graded best, that is its own."""
        return self.shot.cell if self.grade is Grade.BEST else self.best_cell


def chances_in(rules: RuleSet, reading: Reading) -> dict[Cell, float]:
    """For the cells that may be fired at."""
    return {
        cell: odds / 1000
        for cell, odds in zip(rules.cells, reading["odds"], strict=True)
        if odds is not None
    }


def best_cells(rules: RuleSet, reading: Reading) -> list[Cell]:
    """Every cell at which a single shot would be graded best."""
    chances = chances_in(rules, reading)
    best = max(chances.values())
    return [
        cell for cell, chance in chances.items() if chance and chance + _margin(reading) >= best
    ]


def _margin(reading: Reading) -> float:
    return EXACT_MARGIN if reading["exact"] else ESTIMATE_MARGIN


def judge(rules: RuleSet, shots: tuple[Shot, ...], reading: Reading) -> list[Verdict]:
    """Grades each shot of a move. A salvo of n shots is compared with the n likeliest cells."""
    chances = chances_in(rules, reading)
    fired = sorted((shot.cell for shot in shots), key=chances.__getitem__, reverse=True)
    likeliest = sorted(chances, key=lambda cell: (-chances[cell], cell not in fired))[: len(fired)]
    passed_over = (cell for cell in likeliest if cell not in fired)
    instead = {cell: cell if cell in likeliest else next(passed_over) for cell in fired}
    margin = _margin(reading)

    def verdict(shot: Shot) -> Verdict:
        chance, best = chances[shot.cell], chances[instead[shot.cell]]
        # Late in a game a salvo can have more shots than there are cells worth firing at.
        if str(shot.cell) in reading["empty"] and best:
            grade = Grade.WASTED
        elif chance + margin >= best:
            grade = Grade.BEST
        else:
            grade = Grade.GOOD if chance + margin >= GOOD_SHARE * best else Grade.WEAK
        return Verdict(shot, chance, instead[shot.cell], best, grade)

    return list(map(verdict, shots))


def skill(verdicts: list[Verdict]) -> float | None:
    """The hits that these shots could expect, over those that the best shots could."""
    available = sum(each.best_chance for each in verdicts)
    return sum(each.chance for each in verdicts) / available if available else None


def luck_in_deviations(verdicts: list[Verdict]) -> float:
    """The luck, in standard deviations of the number of hits."""
    variance = sum(each.chance * (1 - each.chance) for each in verdicts)
    return luck(verdicts) / sqrt(variance) if variance else 0


def luck(verdicts: Iterable[Verdict]) -> float:
    """Hits made, less hits expected."""
    return sum((each.shot.result is not Result.MISS) - each.chance for each in verdicts)


class Turn(NamedTuple):
    """A move of a finished game, with what its shooter knew and how its shots are graded."""

    number: int
    volley: Volley
    known: Chart
    by_clock: bool
    reading: Reading | None
    verdicts: list[Verdict]
    """Empty for the clock's shots, and until the odds are computed."""


def as_they_knew_it(view: BattleView) -> Iterator[tuple[Volley, Chart]]:
    """Each move, with the enemy's waters as its shooter knew them just before."""
    fired = dict.fromkeys(Seat, 0)
    for volley in view.volleys:
        yield volley, view.waters_of(volley.seat.other).after(fired[volley.seat])
        fired[volley.seat] += len(volley.shots)


def turns_of(
    battle: BattleView, log: Sequence[Move], readings: Sequence[Reading] | None
) -> list[Turn]:
    turns = []
    for index, (volley, known) in enumerate(as_they_knew_it(battle)):
        reading, by_clock = readings[index] if readings else None, log[index].by_clock
        verdicts = judge(battle.rules, volley.shots, reading) if reading and not by_clock else []
        turns.append(Turn(index + 1, volley, known, by_clock, reading, verdicts))
    return turns


def verdicts_of(turns: Sequence[Turn], seat: Seat) -> list[Verdict]:
    return [verdict for turn in turns if turn.volley.seat is seat for verdict in turn.verdicts]
