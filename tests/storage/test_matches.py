from datetime import timedelta

import pytest
from sqlalchemy import text

from battleship_app.games.protocol import Seat
from battleship_app.storage import matches
from battleship_app.storage.matches import Change
from tests.drivers.fleets import NORTH, SOUTH, after, match_between


@pytest.fixture
def connection(database):
    with database.writer.begin() as opened:
        yield opened


@pytest.fixture
def match(connection, clock):
    begun = match_between(NORTH, SOUTH, turn_limit=60, firing="salvo")
    played = after(begun, "A5 A1 B2", "H8 H7 H1").show_boards(Seat.ONE)
    played = played.prepare(Seat.ONE, {"cell": "C3", "aimed": True})
    played = played.counting(clock.now(), clock.now() + timedelta(seconds=7))._replace(version=1)
    matches.add(connection, begun, clock.now())
    assert matches.save(connection, [Change(begun, played)]) == [True]
    return played


def test_a_match_comes_back_as_it_was_saved(connection, match):
    assert matches.load(connection, match.id, {"ann"}) == match


def test_a_change_to_an_old_version_saves_nothing(connection, match, clock):
    old = match._replace(version=0)

    assert matches.save(connection, [Change(old, after(old, "C1 C2 C3"))]) == [False]
    assert matches.load(connection, match.id, {"ann"}) == match


def test_of_two_changes_saved_together_to_one_match_the_first_wins(connection, match):
    first, second = (after(match, move)._replace(version=2) for move in ("C1 C2 C3", "D1 D2 D3"))

    assert matches.save(connection, [Change(match, first), Change(match, second)]) == [True, False]
    assert matches.load(connection, match.id, {"ann"}) == first


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE seat SET setup = '[{'",
        "UPDATE seat SET setup = '[]'",
        "UPDATE seat SET setup = '7'",
        "DELETE FROM seat WHERE number = 2",
        "UPDATE move SET notation = 'Z99'",
        "DELETE FROM move WHERE number = 2",
        "UPDATE seat SET draft = '7'",
        "UPDATE seat SET setup = 'null'",
        "UPDATE match SET kind = 'chess'",
        "UPDATE match SET options = '[]'",
        "UPDATE match SET first_seat = 3",
        "UPDATE match SET winner = 1, end_reason = 'played out'",
    ],
)
def test_damage_is_noticed(connection, match, damage):
    connection.execute(text(damage))

    with pytest.raises(matches.DamagedGame):
        matches.load(connection, match.id, {"ann"})


@pytest.mark.parametrize("dialect", ["sqlite"])
def test_so_is_a_value_of_the_wrong_type_which_only_sqlite_lets_in(connection, match):
    test_damage_is_noticed(connection, match, "UPDATE match SET played_at = 'yesterday'")


@pytest.mark.parametrize("moves_known", [0, 1, 2, 3])
def test_going_on_from_any_known_state_gives_the_same_match(connection, match, moves_known):
    """With three it knows more than the database, as after a restore."""
    moves = ["A5 A1 B2", "H8 H7 H1", "D1 D2 D3"][:moves_known]
    begun = match_between(NORTH, SOUTH, turn_limit=60, firing="salvo")
    known = after(begun, *moves)._replace(id=match.id, version=7)

    assert matches.load(connection, match.id, {"ann"}, known) == match
