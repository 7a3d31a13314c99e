"""Positions to put to the computer, and the plain way to work out their layouts."""

from dataclasses import replace
from itertools import combinations, product
from random import Random

from battleship_app.games.battleship.placement import berths, random_fleet
from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.ships import Ship
from battleship_app.games.battleship.waters import Chart, Result, Shot, Waters
from battleship_app.games.cells import Cell

POND = RuleSet(
    "Pond",
    size=5,
    ships=(
        Ship.drawn("Tug", "###", ".#."),
        Ship.drawn("Punt", "##"),
        Ship.drawn("Skiff", "##"),
    ),
)
POND_APART = replace(POND, touching=False)


def drawn(rules, picture):
    """The grid's top left: x is a hit, o a miss."""
    results = {"x": Result.HIT, "o": Result.MISS}
    shots = (
        Shot(Cell(row, column), results[mark])
        for row, line in enumerate(picture.strip().splitlines())
        for column, mark in enumerate(line.split())
        if mark in results
    )
    return Chart(rules, tuple(shots))


def after_random_shots(rules, shots, seed):
    rng = Random(seed)
    waters = Waters(rules, random_fleet(rules, rng))
    while len(waters.shots) < shots and not waters.all_sunk:
        waters = waters.fire(rng.choice(waters.public_chart().open_cells))
    return waters


def fleets_that_fit(chart):
    """By trying every fleet, and replaying the shots at it."""
    rules, fired = chart.rules, [shot.cell for shot in chart.shots]
    missed = {shot.cell for shot in chart.shots if shot.result is Result.MISS}
    struck = set(fired) - missed
    options = [
        [berth for berth in berths(ship, rules.size) if not berth.cells & missed]
        for ship in rules.ships
    ]
    return [
        fleet
        for fleet in product(*options)
        if struck <= fleet[0].cells.union(*(ship.cells for ship in fleet))
        and not any(rules.claim(one) & other.cells for one, other in combinations(fleet, 2))
        and _told(Waters(rules, fleet).fire(*fired).shots) == _told(chart.shots)
        and (not rules.named_hits or set(chart.sunk) <= set(fleet))
    ]


def _told(shots):
    return [(shot.result, shot.named, shot.sunk and shot.sunk.cells) for shot in shots]
