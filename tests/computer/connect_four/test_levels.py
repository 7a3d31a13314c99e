from random import Random

import pytest

from battleship_app.computer.connect_four import search
from battleship_app.computer.connect_four.arena import Duel, Tally, play
from battleship_app.computer.connect_four.bitboards import (
    ALL,
    bit,
    discs_in,
    each_of,
    playable,
    threats,
)
from battleship_app.computer.connect_four.player import choose_column
from battleship_app.computer.levels import Level
from battleship_app.games.connect_four.rack import LINES, Rack
from benchmarks.connect_four_solver import Solver, telling_position
from tests.drivers.discs import DRAW, rack_after


def choices(columns, level, nodes=2000):
    return {choose_column(rack_after(columns), level, Random(seed), nodes) for seed in range(20)}


@pytest.mark.parametrize("level", Level)
def test_every_level_takes_a_win_before_a_block_and_plays_the_last_cell(level):
    assert choices("ABABAB", level) == {"A"}
    assert choices(DRAW[:-1], level) == {"G"}


def test_only_recruit_ever_overlooks_a_line():
    assert [choices("ABABA", level) == {"A"} for level in Level] == [False, True, True]


@pytest.mark.parametrize("level", [Level.OFFICER, Level.ADMIRAL])
def test_an_open_two_is_stopped_before_it_becomes_an_open_three(level):
    assert choices("CCD", level) <= {"B", "E"}


def test_threats_are_the_cells_that_would_complete_a_line():
    rng = Random(1)
    for _ in range(300):
        rack = Rack()
        while not rack.is_over:
            discs, taken = discs_in(rack)
            rack = rack.play(rack.random_move(None, rng))
        gaps = {sum(map(bit, line)) & ~discs for line in LINES}

        assert threats(discs) & ALL & ~taken == sum(g for g in gaps if g.bit_count() == 1) & ~taken


@pytest.mark.slow
@pytest.mark.parametrize("table_size", [search.TABLE_SIZE, 101])
def test_late_in_a_game_admiral_keeps_the_best_result_even_with_a_crowded_table(
    monkeypatch, table_size
):
    monkeypatch.setattr(search, "TABLE_SIZE", table_size)
    rng = Random(5)
    for _ in range(15):
        rack, results = telling_position(27, rng)

        assert results[choose_column(rack, Level.ADMIRAL, rng)] == max(results.values())


def test_the_solver_agrees_with_trying_every_move_by_the_rules():
    def result(rack):
        if rack.is_over:
            return -1 if rack.winner else 0
        return max(-result(rack.play(column)) for column in rack.open_columns)

    rng = Random(2)
    for _ in range(8):
        rack, _ = telling_position(34, rng)

        assert Solver(rack).results() == {c: -result(rack.play(c)) for c in rack.open_columns}


def test_the_search_stops_at_its_budget_and_its_table_is_bounded(monkeypatch):
    monkeypatch.setattr(search, "TABLE_SIZE", 53)
    own, taken = discs_in(Rack())
    searching = search.Search(3000)

    assert searching.best_move(own, taken, each_of(playable(taken))) & playable(taken)

    assert (searching._budget, len(searching._table)) == (-1, 53)


@pytest.mark.slow
@pytest.mark.parametrize("levels", [(Level.OFFICER, Level.RECRUIT), (Level.ADMIRAL, Level.OFFICER)])
def test_each_level_beats_the_one_below(levels):
    assert Tally.of([play(Duel(*levels, nodes=1000), game) for game in range(20)]).share >= 0.75
