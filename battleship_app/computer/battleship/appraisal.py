"""The heavy part of a review: the odds before a move, and Admiral's hunt for a fleet."""

from dataclasses import replace
from random import Random

from battleship_app.computer.battleship.arena import sink
from battleship_app.computer.battleship.berth_table import numbered
from battleship_app.computer.battleship.census import NoLayoutFits, take_census
from battleship_app.computer.battleship.grades import Reading
from battleship_app.computer.battleship.hints import Heat, Nudge, heat, nudge_for
from battleship_app.computer.battleship.position import Position
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.firing import Firing
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.ships import Fleet
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.cells import Cell

MOST_BERTHS_TRIED = 40
"""A cell with more berths over it is assumed to have room. No preset has so many."""


def read_chart(chart: Chart, aimed: tuple[Cell, ...] = ()) -> Reading:
    rules = chart.rules
    position = Position.of(chart)
    census, is_open = take_census(position), set(chart.open_cells)
    chances = dict(zip(rules.cells, census.odds().clip(0, 1).tolist(), strict=True))
    return Reading(
        odds=[round(1000 * chances[cell]) if cell in is_open else None for cell in rules.cells],
        exact=census.exact,
        empty=[
            str(cell)
            for cell in (chart.open_cells if census.exact else aimed)
            if not chances[cell] and (census.exact or not _has_room(position, cell))
        ],
    )


def hint(chart: Chart, shots: int) -> Heat:
    reading = read_chart(chart)
    odds = dict(zip(chart.rules.cells, reading["odds"], strict=True))
    return heat(reading, sorted(chart.open_cells, key=lambda cell: -(odds[cell] or 0))[:shots])


def nudge(chart: Chart) -> Nudge:
    return nudge_for(chart, read_chart(chart))


def shots_to_sink(rules: RuleSet, fleet: Fleet, playout: int) -> int:
    return sink(rules, fleet, Level.ADMIRAL, Firing.SINGLE, Random(f"playout {playout}")).shots


def _has_room(position: Position, cell: Cell) -> bool:
    """Whether any layout covers the cell, found by trying each berth over it.

    Odds of 0 from a sample do not prove that none does.
    """
    (number,) = numbered(position.rules, [cell])
    table = position.table
    if len(over := position.berths_over(number)) > MOST_BERTHS_TRIED:
        return True
    for berth in over:
        covered = frozenset(table.covers[:, berth].nonzero()[0].tolist())
        around = table.borders[:, berth].nonzero()[0].tolist()
        others = tuple(ship for ship in position.afloat if ship != table.ship[berth])
        hits, closed = position.hits - covered, position.closed.union(covered, around)
        if _fits(replace(position, afloat=others, hits=hits, closed=closed)):
            return True
    return False


def _fits(position: Position) -> bool:
    if not position.afloat:
        return not position.hits
    try:
        take_census(position, rough=True)
    except NoLayoutFits:
        return False
    return True
