import pytest

from battleship_app.games.battleship.battle import Battle
from battleship_app.games.battleship.errors import AlreadyFired, BattleOver, OffTheGrid
from battleship_app.games.battleship.firing import Firing
from battleship_app.games.battleship.rule_sets import TETRIS
from battleship_app.games.battleship.waters import Result, Shot, Waters
from battleship_app.games.cells import Cell, NotACell
from battleship_app.games.protocol import Seat
from tests.drivers.fleets import NORTH, SOUTH, all_but_the_last_shot, drawn_fleet, marks


def waters(picture):
    """Lower case is already hit."""
    drawn = Waters(TETRIS, drawn_fleet(picture))
    for cell, mark in marks(picture).items():
        if mark.islower():
            drawn = drawn.fire(cell)
    return drawn


def shot_at(cell, picture):
    return waters(picture).fire(Cell.parse(cell)).shots[-1]


def battle_after(*moves):
    battle = Battle.begin(TETRIS, Firing.SINGLE, (NORTH, SOUTH), Seat.ONE)
    for move in moves:
        battle = battle.play(move)
    return battle


def test_the_crook_of_the_l_is_water():
    shot = shot_at("B2", """
        L .
        L .
        L L
    """)  # fmt: skip

    assert shot.result is Result.MISS


def test_a_hit_does_not_say_which_ship():
    assert shot_at("C1", "i i I I") == Shot(Cell.parse("C1"), Result.HIT, sunk=None)


def test_the_last_cell_sinks_a_ship_and_names_it():
    shot = shot_at("B2", """
        b b
        b B
    """)  # fmt: skip

    assert (shot.result, shot.sunk.name) == (Result.SUNK, "Block")


def test_four_hits_in_a_row_across_two_ships_sink_nothing():
    assert shot_at("F1", "I I i i j J J J").result is Result.HIT


def test_ships_that_touch_sink_one_at_a_time():
    shot = shot_at("D1", """
        i i i I
        j j j J
    """)  # fmt: skip

    assert sorted(map(str, shot.sunk.cells)) == ["A1", "B1", "C1", "D1"]


@pytest.mark.parametrize("cell", ["A1", "A5"], ids=["miss", "hit"])
def test_the_turn_passes_after_any_shot(cell):
    assert battle_after(cell).to_move is Seat.TWO


def test_both_players_may_fire_at_the_same_cell():
    assert [len(side.shots) for side in battle_after("A1", "A1").waters] == [1, 1]


@pytest.mark.parametrize("spelling", ["b4", " B4 ", "B4\r\n"])
def test_a_cell_may_be_spelt_loosely(spelling):
    assert Cell.parse(spelling) == Cell(row=3, column=1)


@pytest.mark.parametrize(
    ("move", "refusal"),
    [("a1", AlreadyFired), ("I1", OffTheGrid), ("A9", OffTheGrid)]
    + [(move, NotACell) for move in ("A0", "4B", "A-1", "É1", "A٣", "A" + "1" * 5000)],
    ids=lambda value: str(value)[:8],
)
def test_each_wrong_shot_has_its_refusal(move, refusal):
    with pytest.raises(refusal):
        battle_after("A1", "H8").play(move)


def test_sinking_the_last_ship_wins_and_ends_the_battle():
    battle = battle_after(*all_but_the_last_shot())
    assert battle.winner is None

    won = battle.play("F8")

    assert won.winner is Seat.ONE
    with pytest.raises(BattleOver):
        won.play("H8")


@pytest.mark.parametrize(
    ("seat", "afloat"), [(Seat.ONE, [NORTH, ()]), (Seat.TWO, [(), SOUTH]), (None, [(), ()])]
)
def test_a_fleet_shows_only_to_its_owner(seat, afloat):
    assert [chart.afloat for chart in battle_after("A5", "A1").view(seat).charts] == afloat


def test_the_end_shows_everyone_what_is_still_afloat():
    view = battle_after(*all_but_the_last_shot(), "F8").reveal()

    assert view.waters_of(Seat.ONE).afloat == NORTH[1:]
