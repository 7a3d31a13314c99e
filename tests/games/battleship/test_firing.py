from random import Random

import pytest

from battleship_app.games.battleship.errors import AlreadyFired, KnownEmpty, WrongNumberOfShots
from battleship_app.games.protocol import Seat
from battleship_app.games.records import EndReason
from battleship_app.games.series import next_match
from tests.drivers.fleets import APART, NORTH, SOUTH, after, cell_names, match_between


def battle_after(*moves, fleets=(NORTH, SOUTH), **options):
    return after(match_between(*fleets, **options), *moves).game


def results(battle):
    return [shot.result for shot in battle.volleys[-1].shots]


def test_a_salvo_tells_every_result_and_passes_the_turn():
    battle = battle_after("A5 B5 A1", "H8 H7 H6", "C5 D5 H1", firing="salvo")

    assert (results(battle), battle.to_move) == (["hit", "sunk", "miss"], Seat.TWO)


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        ("A1 A2", WrongNumberOfShots),
        ("A1 A2 A3 A4", WrongNumberOfShots),
        ("A1 a1 A2", AlreadyFired),
    ],
)
def test_a_salvo_is_three_different_cells(move, refusal):
    with pytest.raises(refusal):
        battle_after(move, firing="salvo")


def test_the_last_salvo_takes_the_cells_that_are_left():
    def salvos(fleet):
        ships = cell_names(*fleet)
        cells = sorted(map(str, battle_after().rules.cells), key=ships.__contains__)
        return [" ".join(cells[start : start + 3]) for start in range(0, 63, 3)]

    moves = [move for pair in zip(salvos(SOUTH), salvos(NORTH), strict=True) for move in pair]
    battle = battle_after(*moves, firing="salvo")

    assert battle.shots_due == 1
    assert battle.play("H8").winner is Seat.ONE


def test_aiming_twice_is_aiming_once_and_a_fourth_cell_is_refused():
    battle, aim = battle_after(firing="salvo"), None
    for cell, aimed in [
        ("A1", 1),
        ("A1", 1),
        ("B2", 1),
        ("C3", 1),
        ("B2", 0),
        ("B2", 0),
        ("D4", 1),
    ]:
        aim = battle.prepare(aim, {"cell": cell, "aimed": aimed})

    assert aim == "A1 C3 D4"
    with pytest.raises(WrongNumberOfShots, match="full"):
        battle.prepare(aim, {"cell": "E5", "aimed": True})


def test_a_random_salvo_keeps_what_was_aimed():
    assert battle_after(firing="salvo").random_move("A1 C3", Random(1)).startswith("A1 C3 ")


def test_a_streak_goes_on_through_hits_and_sinkings_until_a_miss():
    battle = battle_after("A5", "B5", "C5", "D5", firing="streak")

    assert battle.to_move is Seat.ONE
    assert battle.play("E5").to_move is Seat.TWO


def test_water_round_a_sunk_ship_is_closed_when_ships_keep_apart():
    battle = battle_after(
        "G1", "H8", "H1", "H7", "G2", "H6", "H2", "H5", fleets=(APART, APART), touching=False
    )

    proved = battle.view(None).waters_of(Seat.TWO).proved_empty
    assert sorted(map(str, proved)) == ["F1", "F2", "F3", "G3", "H3"]
    with pytest.raises(KnownEmpty, match="F3 is next to a sunk ship"):
        battle.play("F3")


def test_a_salvo_lands_whole_beside_a_ship_that_it_sinks():
    moves = "G1 H1 G2", "H8 H7 H6", "H2 H3 F1"
    battle = battle_after(*moves, fleets=(APART, APART), firing="salvo", touching=False)

    assert results(battle) == ["sunk", "miss", "miss"]


def test_a_lost_ship_costs_its_owner_a_shot():
    battle = battle_after("A5 B5 C5 D5", firing="afloat")

    assert battle.shots_due == 3
    assert battle.play("H8 H7 H6").shots_due == 4


def test_a_named_hit_gives_the_name_that_namesakes_share():
    battle = battle_after("A5 C8 A7", firing="salvo", hits="named")

    assert [shot.named for shot in battle.volleys[-1].shots] == ["Line", "Line", "Block"]
    assert battle_after("A5").volleys[-1].shots[0].named == ""


def test_a_head_start_is_single_shots_before_the_first_turn_in_a_rematch_too():
    match = match_between(NORTH, SOUTH, firing="salvo", headstart=3)
    rematch = next_match(match.finish(Seat.ONE, EndReason.CONCEDED), "next")
    for seat in Seat:
        rematch = rematch.with_set_up(seat, match.player(seat).setup)

    first, second = (after(each, "A1", "A5", "A2").game for each in (match, rematch))

    assert (first.to_move, first.shots_due, first.view(None).round) == (Seat.ONE, 3, 1)
    assert (second.to_move, second.shots_due, second.view(None).round) == (Seat.TWO, 3, 1)
