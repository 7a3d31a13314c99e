"""The chance that each cell holds a ship."""

from dataclasses import dataclass

from battleship_app.computer.battleship.census import NoLayoutFits, take_census
from battleship_app.computer.battleship.position import Position
from battleship_app.games.battleship.waters import Chart, Result


@dataclass(frozen=True)
class Odds:
    grid: list[list[float]]
    """[row][column]: 0 on a miss, 1 on a hit or a sunk ship."""
    exact: bool
    """False for an estimate from a sample of the layouts."""


def odds_of(chart: Chart) -> Odds:
    """The odds if all layouts that fit the shots are equally likely.

    Raises NoLayoutFits if no layout fits, or if sampling found none.
    The same chart always gets the same answer.
    """
    rules = chart.rules
    census = take_census(Position.of(chart))
    if not census.layouts:
        raise NoLayoutFits("No layout of the fleet was found that fits these shots.")
    chances = census.odds().clip(0, 1).reshape(rules.size, rules.size)
    for shot in chart.shots:
        chances[shot.cell] = shot.result is not Result.MISS
    return Odds(chances.tolist(), census.exact)
