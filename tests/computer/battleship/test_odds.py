from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from battleship_app.cli.advice_request import Request
from battleship_app.computer.battleship import census
from battleship_app.computer.battleship.census import NoLayoutFits, take_census
from battleship_app.computer.battleship.odds import odds_of
from battleship_app.computer.battleship.position import Position
from battleship_app.games.battleship.own_fleets import own_rules
from battleship_app.games.battleship.placement import random_fleet
from battleship_app.games.battleship.rule_sets import CLASSIC, TETRIS
from battleship_app.games.battleship.waters import Chart, NamedHit, Waters
from battleship_app.games.cells import Cell
from tests.computer.battleship.positions import (
    POND,
    POND_APART,
    after_random_shots,
    drawn,
    fleets_that_fit,
)
from tests.drivers.rule_options import drawn_ship
from tests.drivers.sea_battle import SEA_BATTLE_ODDS

uncached_census = take_census.__wrapped__


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    ("rules", "shots"),
    [(POND, 6), (POND, 15), (POND_APART, 10), (TETRIS, 42)],
    ids=["pond early", "pond late", "pond apart", "tetris"],
)
def test_the_odds_are_those_of_trying_every_fleet(rules, shots, seed):
    check_against_every_fleet(after_random_shots(rules, shots, seed).public_chart())


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("named_hits", [False, True])
def test_so_are_they_for_any_fleet_on_a_small_grid(named_hits, seed):
    rng = Random(seed)
    ships = [drawn_ship(rng, most_cells=4) for _ in range(2)]
    fleet = ",".join([*ships, rng.choice([ships[0], "xx"])])
    rules = replace(own_rules(6, fleet, touching=seed % 3 > 0), named_hits=named_hits)

    check_against_every_fleet(after_random_shots(rules, 14, seed).public_chart())


def test_a_name_rules_out_other_ships_but_not_a_namesake():
    rules = replace(own_rules(6, "xx,xx,xxxx"), named_hits=True)
    hits = tuple(NamedHit.on(Cell.parse(cell), "Patrol Boat") for cell in ("A1", "B1"))

    grid = odds_of(Chart(rules, hits)).grid

    assert grid[1][0] == pytest.approx(1), "two boats, since one would have sunk"


@pytest.mark.parametrize("position", SEA_BATTLE_ODDS, ids=lambda each: len(each["shots"]))
def test_sea_battle_is_within_two_points_of_an_exact_count(position):
    chart = Request.read({"rules": "sea-battle", "shots": position["shots"]}).chart

    odds = [1000 * chance for row in odds_of(chart).grid for chance in row]

    assert odds == pytest.approx(position["odds"], abs=20)


def check_against_every_fleet(chart):
    rules = chart.rules
    fleets = fleets_that_fit(chart)
    covering = Counter(cell for fleet in fleets for ship in fleet for cell in ship.cells)

    odds = odds_of(chart)

    assert odds.exact
    assert [odds.grid[row][column] for row, column in rules.cells] == pytest.approx(
        [covering[cell] / len(fleets) for cell in rules.cells]
    )


@pytest.mark.parametrize(
    ("rules", "layouts", "corner", "centre", "exact"),
    [
        (TETRIS, 15_334_928, 0.1163, 0.3159, True),
        (replace(TETRIS, touching=False), 1_463_104, 0.1878, 0.2348, True),
        (CLASSIC, 30_093_975_536, 0.0800, 0.2136, False),
        (replace(CLASSIC, touching=False), 3_851_502_784, 0.1193, 0.1721, False),
    ],
)
def test_an_empty_grid_agrees_with_plain_enumeration(rules, layouts, corner, centre, exact):
    odds, middle = odds_of(Chart(rules)), rules.size // 2

    assert odds.exact is exact
    assert (odds.grid[0][0], odds.grid[middle][middle]) == pytest.approx(
        (corner, centre), abs=0.0001 if exact else 0.01
    )
    counted = take_census(Position.of(Chart(rules))).layouts
    assert counted == pytest.approx(layouts, rel=0 if exact else 0.03)


@pytest.mark.parametrize("touching", [True, False])
@pytest.mark.parametrize("hits", range(4))
def test_an_estimate_is_within_two_points_of_a_full_count(touching, hits, monkeypatch):
    rules, rng = replace(CLASSIC, touching=touching), Random(hits)
    fleet = random_fleet(rules, rng)
    water = [cell for cell in rules.cells if not any(cell in ship.cells for ship in fleet)]
    shots = [min(ship.cells) for ship in fleet[:hits]] + rng.sample(water, 24 - 5 * hits)
    position = Position.of(Waters(rules, fleet).fire(*shots).public_chart())
    estimate = uncached_census(position)
    monkeypatch.setattr(census, "SMALL_RULE_SET", float("inf"))
    monkeypatch.setattr(census, "MOST_HELD_IN_FULL", 10**7)

    full_count = uncached_census(position)

    assert full_count.exact
    assert not estimate.exact
    assert estimate.odds() == pytest.approx(full_count.odds(), abs=0.02)


@pytest.mark.parametrize("seed", range(20))
def test_a_sample_too_small_to_find_a_layout_is_drawn_again(seed, monkeypatch):
    for name, value in {"MOST_HELD": 1, "SAMPLE": 1, "SAMPLE_PER_HIT": 0}.items():
        monkeypatch.setattr(census, name, value)
    chart = after_random_shots(CLASSIC, 45, seed).public_chart()

    assert uncached_census(Position.of(chart)).layouts > 0


def test_a_ship_cannot_lie_wholly_on_hits_for_it_would_have_sunk():
    chart = drawn(CLASSIC, "x x . o \n o o o o")

    assert odds_of(chart).grid[0][2] == pytest.approx(1)


@pytest.mark.parametrize(
    ("rules", "picture"),
    [
        (CLASSIC, "x o \n o ."),
        (replace(CLASSIC, touching=False), "x . \n . x"),
        (TETRIS, "x x x x x x x x \n" * 2),
        (
            CLASSIC,  # six hits, and no ship can reach two of them
            """
            x . . . . . x . . .
            . . x . . . . . x .
            . . . . . . . . . .
            . . . . . . . . . .
            . . . . x . . . . x
            """,
        ),
    ],
)
def test_shots_that_no_layout_fits_are_refused(rules, picture):
    with pytest.raises(NoLayoutFits):
        odds_of(drawn(rules, picture))
