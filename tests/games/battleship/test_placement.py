from collections import Counter
from dataclasses import replace
from math import prod
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battleship_app.games.battleship.errors import IllegalFleet
from battleship_app.games.battleship.options import rules_of
from battleship_app.games.battleship.placement import (
    berths,
    check_fleet,
    legal_share,
    place,
    random_fleet,
)
from battleship_app.games.battleship.rule_sets import CLASSIC, SEA_BATTLE, TETRIS
from battleship_app.games.battleship.ships import Ship
from battleship_app.games.cells import Cell
from tests.drivers.fleets import NORTH, cell_names, drawn_fleet
from tests.drivers.rule_options import ANY_OPTIONS
from tests.drivers.sea_battle import SEA_BATTLE_ODDS

# The share of all 15,334,928 layouts that cover a cell, by plain enumeration.
TETRIS_ODDS = {"A1": 0.116308, "B1": 0.17646, "A2": 0.182617, "B2": 0.256092, "D4": 0.31587}


def test_a_ship_has_a_berth_for_each_heading_and_spot():
    assert [len(berths(ship, 8)) for ship in TETRIS.ships] == [4 * 6 * 7, 7 * 7, 80, 80]


@given(st.integers())
def test_a_random_fleet_is_sixteen_cells_on_the_grid(seed):
    cells = cell_names(*random_fleet(TETRIS, Random(seed)))

    assert len(set(cells)) == 16
    assert all(name[0] in "ABCDEFGH" and name[1:] in "12345678" for name in cells)


@pytest.mark.slow
def test_cells_are_covered_as_often_as_among_all_layouts():
    rng, fleets = Random(1), 40_000

    covered = Counter(
        cell for _ in range(fleets) for cell in cell_names(*random_fleet(TETRIS, rng))
    )

    for cell, odds in TETRIS_ODDS.items():
        error = (odds * (1 - odds) / fleets) ** 0.5
        assert covered[cell] / fleets == pytest.approx(odds, abs=3 * error), cell


def test_on_a_tight_grid_every_layout_is_as_likely():
    """Placed ship by ship, layouts with the long ship in the middle would come up more often."""
    rules = replace(TETRIS, size=3, ships=(Ship.drawn("Long", "###"), Ship.drawn("Short", "##")))
    rng = Random(1)

    layouts = Counter(random_fleet(rules, rng) for _ in range(18_000))

    assert len(layouts) == 36
    assert all(420 < count < 580 for count in layouts.values())


@pytest.mark.slow
@pytest.mark.parametrize("size", [3, 4], ids=["a ship is too long", "the ships cannot share it"])
def test_placement_ends_when_no_fleet_fits(size):
    with pytest.raises(IllegalFleet, match="do not fit"):
        random_fleet(replace(TETRIS, size=size, ships=TETRIS.ships * 2), Random(1))


MIRRORED_L = drawn_fleet("""
    . L
    . L
    L L
""")


@pytest.mark.parametrize(
    ("fleet", "cause"),
    [
        (NORTH[:3], "has 4 ships"),
        (MIRRORED_L + NORTH[1:], "L must keep its shape"),
        ((NORTH[0].moved(-1, 0), *NORTH[1:]), "lie on the grid"),
        ((NORTH[0].moved(0, 2), *NORTH[1:]), "Block would overlap the L"),
    ],
)
def test_an_illegal_fleet_is_refused_with_its_cause(fleet, cause):
    with pytest.raises(IllegalFleet, match=cause):
        check_fleet(TETRIS, fleet)


APART = replace(TETRIS, touching=False)


@pytest.mark.parametrize(
    ("rules", "corner_odds"),
    [(APART, 0.1878), (CLASSIC, 0.0800), (replace(CLASSIC, touching=False), 0.1193)],
    ids=["tetris apart", "classic", "classic apart"],
)
def test_other_rules_cover_the_corners_as_often_as_among_all_layouts(rules, corner_odds):
    rng, fleets = Random(1), 3_000
    corners = {Cell(row, column) for row in (0, rules.size - 1) for column in (0, rules.size - 1)}

    covered = sum(
        len(corners & ship.cells) for _ in range(fleets) for ship in random_fleet(rules, rng)
    )

    assert covered / fleets / 4 == pytest.approx(corner_odds, abs=0.011)


@pytest.mark.release
def test_sea_battle_covers_each_cell_as_often_as_among_all_layouts():
    """Cells that a turn or a mirror swaps are counted together, which sharpens the test."""
    rng, fleets, covered, expected = Random(1), 1500, Counter(), Counter()

    def folded(cell):
        return tuple(sorted(min(each, 9 - each) for each in cell))

    for cell, odds in zip(SEA_BATTLE.cells, SEA_BATTLE_ODDS[0]["odds"], strict=True):
        expected[folded(cell)] += fleets * odds / 1000
    for _ in range(fleets):
        fleet = check_fleet(SEA_BATTLE, random_fleet(SEA_BATTLE, rng))
        covered.update(folded(cell) for ship in fleet for cell in ship.cells)

    assert all(abs(covered[cell] - count) < 3 * count**0.5 for cell, count in expected.items())


@pytest.mark.slow
@given(ANY_OPTIONS, st.integers())
def test_any_fleet_that_the_editor_accepts_is_placed(options, seed):
    rules = rules_of(options)

    assert len(check_fleet(rules, random_fleet(rules, Random(seed)))) == len(rules.ships)


def test_the_share_of_legal_draws_is_that_of_a_full_count():
    draws = prod(len(berths(ship, 10)) for ship in SEA_BATTLE.ships)
    layouts = 1_855_545_978_831_780 * 2 * 6 * 24  # with namesakes told apart

    assert legal_share(SEA_BATTLE) == pytest.approx(layouts / draws, rel=0.15)


def test_a_ship_can_be_moved_onto_cells_that_it_held():
    moved = place(TETRIS, NORTH, number=3, heading=1, corner=Cell.parse("H2"))

    assert cell_names(moved[3]) == ["H2", "H3", "H4", "H5"]


@pytest.mark.parametrize(
    ("rules", "number", "heading", "corner", "cause"),
    [
        (TETRIS, 1, 0, "B3", "Block would overlap the L"),
        (APART, 1, 0, "C4", "Block would touch the L"),
        (TETRIS, 2, 0, "F1", "lie on the grid"),
        (TETRIS, 1, 1, "F1", "cannot be turned that way"),
        (TETRIS, -1, 0, "F1", "no such ship"),
    ],
)
def test_a_bad_spot_is_refused_with_its_cause(rules, number, heading, corner, cause):
    with pytest.raises(IllegalFleet, match=cause):
        place(rules, (NORTH[0], None, None, None), number, heading, Cell.parse(corner))


def test_a_fleet_is_not_whole_until_every_ship_is_placed():
    with pytest.raises(IllegalFleet, match="Block has yet to be placed"):
        check_fleet(TETRIS, (NORTH[0], None, *NORTH[2:]))
