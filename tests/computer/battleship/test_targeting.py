from dataclasses import replace
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battleship_app.computer.battleship.arena import Trial, play, sink
from battleship_app.computer.battleship.odds import odds_of
from battleship_app.computer.battleship.targeting import choose_targets
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.firing import Firing
from battleship_app.games.battleship.options import rules_of
from battleship_app.games.battleship.placement import random_fleet
from battleship_app.games.battleship.rule_sets import CLASSIC, TETRIS, RuleSet
from battleship_app.games.battleship.ships import Ship
from battleship_app.games.battleship.waters import Chart, Waters
from battleship_app.games.cells import Cell
from tests.computer.battleship.positions import (
    POND,
    POND_APART,
    after_random_shots,
    drawn,
    fleets_that_fit,
)
from tests.drivers.rule_options import ANY_OPTIONS

THINKERS = [Level.OFFICER, Level.ADMIRAL]
LAGOON = RuleSet(
    "Lagoon",
    size=12,
    ships=(
        Ship.drawn("Cross", ".#.", "###", ".#."),
        Ship.drawn("Catamaran", "#.#", "###"),
        Ship.drawn("Barge", "######"),
        Ship.drawn("Buoy", "#"),
    ),
)


@pytest.mark.slow
@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("touching", [True, False])
@pytest.mark.parametrize("rules", [TETRIS, CLASSIC, LAGOON], ids=lambda rules: rules.title)
def test_every_level_sinks_a_fleet_with_legal_shots(rules, touching, count, level):
    rules, rng = replace(rules, touching=touching), Random(1)
    waters = Waters(rules, random_fleet(rules, rng))

    while not waters.all_sunk:
        chart = waters.public_chart()
        targets = choose_targets(chart, level, count, rng)
        assert len(targets) == min(count, len(chart.open_cells))
        waters = waters.fire(*targets)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("shots", [0, 8, 25])
def test_asking_for_more_cells_than_are_open_gets_them_all(level, shots):
    chart = after_random_shots(POND_APART, shots, seed=1).public_chart()

    assert sorted(choose_targets(chart, level, 99, Random(1))) == chart.open_cells


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("count", [1, 3])
def test_the_choice_does_not_depend_on_unhit_ships(level, count):
    chart = after_random_shots(POND, 7, seed=2).public_chart()
    fleets = fleets_that_fit(chart)[::7]
    revealing = [chart._replace(afloat=fleet) for fleet in fleets]

    choices = {tuple(choose_targets(each, level, count, Random(1))) for each in [chart, *revealing]}

    assert len(fleets) > 5
    assert len(choices) == 1


@pytest.mark.parametrize("rules", [POND, POND_APART], ids=["touching", "apart"])
@pytest.mark.parametrize("seed", range(15))
def test_no_shot_goes_where_no_ship_can_be_while_a_possible_cell_remains(rules, seed):
    chart = after_random_shots(rules, 11, seed).public_chart()
    covered = {cell for fleet in fleets_that_fit(chart) for ship in fleet for cell in ship.cells}
    possible = covered.intersection(chart.open_cells)

    for level in THINKERS:
        for count in (1, 3, len(possible)):
            targets = choose_targets(chart, level, count, Random(seed))
            assert len(possible.intersection(targets)) == min(count, len(possible))


@pytest.mark.parametrize("level", Level)
def test_a_hit_is_followed_up(level):
    chart = drawn(CLASSIC, ". o . \n o x . \n . o .")

    assert choose_targets(chart, level, 1, Random(1)) == [Cell.parse("C2")]


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("rules", [TETRIS, CLASSIC], ids=lambda rules: rules.title)
def test_the_first_shot_varies(rules, level):
    firsts = {choose_targets(Chart(rules), level, 1, Random(seed))[0] for seed in range(30)}

    assert len(firsts) >= 4


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize("seed", range(5))
def test_an_opening_salvo_does_not_bet_twice_on_one_spot(level, seed):
    salvo = choose_targets(Chart(CLASSIC), level, 3, Random(seed))

    assert not any(cell.moved(0, 1) in salvo or cell.moved(1, 0) in salvo for cell in salvo)


def test_admiral_takes_a_sure_hit_first():
    chart = drawn(TETRIS, "x . x \n o o o")

    ((row, column),) = choose_targets(chart, Level.ADMIRAL, 1, Random(1))

    assert odds_of(chart).grid[row][column] == pytest.approx(1)


@pytest.mark.slow
def test_each_level_beats_the_one_below_on_the_same_fleets():
    recruit, officer, admiral = (
        fmean(play(Trial("tetris", level), game).shots for game in range(20)) for level in Level
    )

    assert recruit - 4 > officer > admiral + 3
    assert admiral < 29.5


@pytest.mark.slow
@settings(max_examples=12)
@given(ANY_OPTIONS, st.sampled_from(Level))
def test_every_level_sinks_any_fleet(options, level):
    rules, rng = rules_of(options), Random(1)

    score = sink(rules, random_fleet(rules, rng), level, Firing(options["firing"]), rng)

    assert rules.fleet_cells <= score.shots <= rules.size**2
