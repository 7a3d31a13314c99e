from dataclasses import replace
from random import Random

import pytest

from battleship_app.computer.battleship.appraisal import _has_room, read_chart, shots_to_sink
from battleship_app.computer.battleship.grades import Reading, judge, luck, skill
from battleship_app.computer.battleship.position import Position
from battleship_app.computer.battleship.yardstick import hardiness
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.placement import random_fleet
from battleship_app.games.battleship.rule_sets import CLASSIC, TETRIS
from battleship_app.games.battleship.waters import Chart, Result, Shot, Waters
from battleship_app.games.cells import Cell
from benchmarks.review_measures import hit_rate, mean_and_error, reviewed_game
from tests.drivers.fleets import NORTH


def misses(names):
    return tuple(Shot(Cell.parse(name), Result.MISS) for name in names.split())


def graded(fired, exact=True, empty=(), **chances):
    odds = [chances.get(str(cell), 0) for cell in TETRIS.cells]
    verdicts = judge(TETRIS, misses(fired), Reading(odds=odds, exact=exact, empty=list(empty)))
    return [(each.grade, str(each.best_cell)) for each in verdicts]


@pytest.mark.parametrize(
    ("chance", "exact", "grade"),
    [
        (395, True, "best"),
        (370, True, "good"),
        (370, False, "best"),
        (270, True, "weak"),
        (270, False, "good"),
        (0, False, "weak"),
    ],
)
def test_a_grade_allows_for_the_error_of_an_estimate(chance, exact, grade):
    assert graded("B2", exact, A1=400, B2=chance) == [(grade, "A1")]


def test_a_salvo_is_held_against_the_three_likeliest_cells():
    chances = {"A1": 900, "B1": 500, "C1": 400, "D1": 350}

    assert graded("C1 A1 B1", **chances) == [("best", "C1"), ("best", "A1"), ("best", "B1")]
    assert graded("H8 D1 A1", empty=["H8"], **chances) == [
        ("wasted", "C1"),
        ("weak", "B1"),
        ("best", "A1"),
    ]


def test_filling_a_salvo_is_not_wasteful_when_nothing_better_is_left():
    grades = graded("A1 H7 H8", empty=["H7", "H8"], A1=1000)

    assert [grade for grade, _ in grades] == ["best"] * 3


def test_skill_is_a_share_of_the_best_and_luck_is_counted_in_hits():
    odds = [500, 250] + [0] * 62
    shots = [Shot(Cell(0, 1), Result.HIT), Shot(Cell(0, 0), Result.MISS)]
    reading = Reading(odds=odds, exact=True, empty=[])

    verdicts = [judge(TETRIS, (shot,), reading)[0] for shot in shots]

    assert (skill(verdicts), luck(verdicts), skill([])) == (0.75, 0.25, None)


@pytest.mark.parametrize("rules", [TETRIS, CLASSIC], ids=["counted", "sampled"])
def test_a_cell_that_misses_have_walled_in_is_known_to_be_empty(rules):
    reading = read_chart(Chart(rules, misses("A2 B1")), (Cell.parse("A1"), Cell.parse("B2")))

    assert (reading["empty"], reading["exact"]) == (["A1"], rules is TETRIS)
    assert reading["odds"][:2] == [0, None]


@pytest.mark.parametrize("touching", [True, False])
def test_the_proof_of_no_room_agrees_with_a_full_count(touching):
    rules, rng, outcomes = replace(TETRIS, touching=touching), Random(3), set()
    for shots in (25, 40, 55):
        waters = Waters(rules, random_fleet(rules, rng))
        for _ in range(shots):
            if len(waters.sunk) < 3:
                waters = waters.fire(rng.choice(waters.public_chart().open_cells))
        chart = waters.public_chart()
        empty = read_chart(chart, tuple(chart.open_cells))["empty"]
        for cell in chart.open_cells:
            outcomes.add(room := _has_room(Position.of(chart), cell))
            assert room is (str(cell) not in empty)

    assert outcomes == {True, False}


@pytest.mark.slow
def test_the_measures_mean_something_on_seeded_games():
    games = {level: [reviewed_game(TETRIS, level, seed) for seed in range(20)] for level in Level}
    every_game = [game for played in games.values() for game in played]

    recruit, officer, admiral = (mean_and_error(map(skill, games[level])) for level in Level)
    mean_luck, error = mean_and_error(map(luck, every_game))
    shots, given, hit = hit_rate(every_game, 0.25, 0.35)

    assert recruit[0] + 2 * recruit[1] < officer[0] < admiral[0] - 2 * officer[1]
    assert abs(mean_luck) < 3 * error
    assert shots > 250
    assert hit == pytest.approx(given, abs=3 * (0.3 * 0.7 / shots) ** 0.5)


def test_a_fleet_is_placed_among_random_ones_with_a_range():
    average, hard = hardiness(TETRIS, [26, 27, 28, 30] * 10), hardiness(TETRIS, [32, 34] * 20)

    assert (average.shots, round(average.margin, 1)) == (27.75, 0.5)
    low, about, high = average.harder_than
    assert 0.35 < low < about < high < 0.65
    assert hard.harder_than[0] > 0.98
    assert hardiness(replace(TETRIS, title="New"), [1, 2]).harder_than is None
    assert shots_to_sink(TETRIS, NORTH, 0) == shots_to_sink(TETRIS, NORTH, 0) >= 16
