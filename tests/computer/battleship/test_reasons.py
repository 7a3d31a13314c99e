from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battleship_app.coach.battleship.marks import nudge_data
from battleship_app.coach.battleship.reasons import MISTAKE_KINDS, in_words
from battleship_app.computer.battleship.appraisal import nudge, read_chart
from battleship_app.computer.battleship.grades import Grade, judge
from battleship_app.computer.battleship.outlines import outline
from battleship_app.computer.battleship.reasons import Cause, reason_for
from battleship_app.computer.battleship.room import open_hits
from battleship_app.computer.battleship.targeting import choose_targets
from battleship_app.computer.levels import Level
from battleship_app.games.battleship.options import rules_of
from battleship_app.games.battleship.placement import berths, random_fleet
from battleship_app.games.battleship.rule_sets import CLASSIC, TETRIS
from battleship_app.games.battleship.waters import Result, Shot, Waters
from battleship_app.games.cells import Cell
from tests.computer.battleship.positions import POND, POND_APART, drawn, fleets_that_fit
from tests.drivers.rule_options import ANY_OPTIONS


def verdict_on(chart, cell):
    return judge(chart.rules, (Shot(cell, Result.MISS),), read_chart(chart, (cell,)))[0]


@pytest.mark.parametrize(
    ("rules", "picture", "cell", "sentence"),
    [
        (CLASSIC, ". o\no", "A1", "No ship could fit at A1."),
        (TETRIS, ". .\n. x", "H8", "The ship hit at B2 could not reach H8."),
        (CLASSIC, ".\n. x x .\n.", "A2", "A2 was the wrong end of the line of hits."),
        (CLASSIC, ".\n.\n. . x x", "C4", "C4 was not in line with the hits."),
        (TETRIS, ".\n. x", "A1", "A1 was not the best way to follow the hit at B2."),
        (CLASSIC, "", "A1", "A1 was on the edge, where fewer ships fit."),
        (CLASSIC, ". o\no . . o\n.\n. o", "B2", "Earlier shots left ships less room at B2."),
    ],
)
def test_each_cause_in_a_sentence(rules, picture, cell, sentence):
    chart = drawn(rules, picture)

    reason = reason_for(verdict_on(chart, Cell.parse(cell)), chart)

    assert in_words(reason, chart) == sentence


def test_exact_odds_prove_every_empty_cell_for_a_retry_and_not_only_the_one_fired_at():
    chart = drawn(POND, ". o\no . x")
    covered = {cell for fleet in fleets_that_fit(chart) for ship in fleet for cell in ship.cells}

    assert set(read_chart(chart)["empty"]) == set(map(str, set(chart.open_cells) - covered))
    assert read_chart(chart)["empty"]


@pytest.mark.parametrize("cell", ["A1", "D7"])
def test_the_last_line_is_outlined_only_along_its_three_hits(cell):
    rules = replace(TETRIS, ships=TETRIS.ships[-1:])
    chart = drawn(rules, ".\n" * 3 + ". . . . o\n" + ". . . . x\n" * 3)

    reason = reason_for(verdict_on(chart, Cell.parse(cell)), chart)

    assert sorted(map(str, outline(reason, chart))) == ["E5", "E6", "E7", "E8"]


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("rules", [POND, POND_APART, replace(POND, named_hits=True)])
def test_an_outline_has_just_the_places_that_a_whole_layout_uses(rules):
    left_out = 0
    for reason, _, chart in (each for seed in range(3) for each in reasons_in_a_game(rules, seed)):
        used = {ship for fleet in fleets_that_fit(chart) for ship in fleet}
        possible = [place.cells for place in reason.places if place in used]
        left_out += len(reason.places) - len(possible)

        assert outline(reason, chart) == reason.area.union(*possible)
    assert left_out


def test_every_cause_has_advice():
    assert MISTAKE_KINDS.keys() == set(Cause)


def plain_berths(chart):
    """Every way for one ship afloat to lie, worked out without the code under test."""
    rules, hits = chart.rules, open_hits(chart)
    left = [ship.name for ship in rules.ships]
    for wreck in chart.sunk:
        left.remove(wreck.name)
    closed = {shot.cell for shot in chart.shots} - hits | chart.proved_empty
    return {
        berth
        for ship in rules.ships
        if ship.name in left
        for berth in berths(ship, rules.size)
        if not berth.cells & closed
        and rules.claim(berth) & hits <= berth.cells
        and all(shot.named in ("", ship.name) for shot in chart.shots if shot.cell in berth.cells)
    }


def check(reason, verdict, chart):
    """That all which the reason says is so."""
    cell, better, hits = verdict.shot.cell, verdict.best_cell, open_hits(chart)
    everywhere, size = plain_berths(chart), chart.rules.size
    here, there = ([each for each in everywhere if at in each.cells] for at in (cell, better))
    assert verdict.chance < verdict.best_chance
    assert str(better) not in in_words(reason, chart).replace(f"{better}0", "")
    assert bool(here) is (reason.cause is not Cause.NO_ROOM)
    match reason.cause:
        case Cause.NO_ROOM:
            afloat = (berth for ship in chart.to_sink for berth in berths(ship, size))
            assert reason.area in {berth.cells for berth in afloat}
            assert cell in reason.area
            assert reason.marked
            assert set(reason.marked).isdisjoint(chart.open_cells)
            assert verdict.grade is Grade.WASTED
        case Cause.OPEN_HIT:
            assert not any(berth.cells & hits for berth in here)
            assert reason.marked[0] in hits
            assert any(reason.marked[0] in berth.cells for berth in there)
        case Cause.NEEDED_ELSEWHERE:
            assert verdict.chance == 0
            if size == POND.size:
                assert not any(cell in s.cells for fleet in fleets_that_fit(chart) for s in fleet)
        case Cause.WRONG_END | Cause.OFF_THE_LINE:

            def is_line(cells):
                rows, columns = zip(*cells, strict=True)
                extent = max(rows) - min(rows) + 1, max(columns) - min(columns) + 1
                return sorted(extent) == [1, len(cells)]

            assert len(reason.area) > 1
            assert len({shot.named for shot in chart.shots if shot.cell in reason.area} - {""}) < 2
            assert reason.area <= hits
            assert reason.marked == (min(reason.area), max(reason.area))
            assert is_line(reason.area | {better})
            assert is_line(reason.area | {cell, better}) is (reason.cause is Cause.WRONG_END)
        case Cause.FOLLOW_UP:
            assert reason.marked[0] in hits
            assert any(reason.marked[0] in berth.cells for berth in here)
        case Cause.INLAND:
            assert not chart.rules.touching
            assert [min(*at, size - 1 - max(at)) == 0 for at in (cell, better)] == [False, True]
        case Cause.EDGE | Cause.CRAMPED:
            assert len(here) < len(there)
            if reason.cause is Cause.EDGE:
                longest = max(len(ship.cells) for ship in chart.to_sink)
                assert min(*cell, size - 1 - max(cell)) < longest - 1
            else:
                assert reason.marked
                assert set(reason.marked).isdisjoint(chart.open_cells)


def reasons_in_a_game(rules, seed):
    """Recruit makes every kind of mistake, and more so with a stray shot now and then."""
    rng = Random(seed)
    waters = Waters(rules, random_fleet(rules, rng))
    while not waters.all_sunk:
        chart = waters.public_chart()
        (cell,) = choose_targets(chart, Level.RECRUIT, 1, rng)
        cell = rng.choice(chart.open_cells) if rng.random() < 0.2 else cell
        if (verdict := verdict_on(chart, cell)).grade is not Grade.BEST:
            yield reason_for(verdict, chart), verdict, chart
        waters = waters.fire(cell)


RULES = [
    TETRIS,
    CLASSIC,
    POND,
    POND_APART,
    replace(TETRIS, touching=False),
    replace(TETRIS, named_hits=True),
]


@pytest.mark.slow
@settings(max_examples=25)
@given(st.sampled_from(RULES), st.integers(0, 10_000))
def test_every_reason_is_true_of_its_position(rules, seed):
    for found in reasons_in_a_game(rules, seed):
        check(*found)


@pytest.mark.slow
@settings(max_examples=8)
@given(ANY_OPTIONS)
def test_so_is_it_under_any_rules(options):
    for found in islice(reasons_in_a_game(rules_of(options), 1), 25):
        check(*found)


@pytest.mark.slow
def test_seeded_games_have_every_cause():
    games = [(rules, seed) for rules in (TETRIS, POND, POND_APART) for seed in range(12)]

    assert {each[0].cause for game in games for each in reasons_in_a_game(*game)} == set(Cause)


@pytest.mark.parametrize(
    ("picture", "words", "side"),
    [
        ("", "Try in the middle, between", 3),
        ("x x", "Try near the hit at B1, between", 2),
    ],
)
def test_a_nudge_is_a_square_that_holds_the_likeliest_cell(picture, words, side):
    chart = drawn(TETRIS, picture)
    odds = read_chart(chart)["odds"]
    best = TETRIS.cells[odds.index(max(filter(None, odds)))]

    first, last = map(Cell.parse, nudge(chart)["corners"])

    assert last == first.moved(side - 1, side - 1)
    assert first.row <= best.row <= last.row
    assert first.column <= best.column <= last.column
    assert nudge_data(nudge(chart))["words"].startswith(f"{words} {first} and {last}.")
