from dataclasses import replace

import pytest
from sqlalchemy import text

from battleship_app.storage import matches
from tests.drivers.fleets import NORTH, SOUTH, match_between


@pytest.fixture
def connection(database):
    with database.writer.begin() as opened:
        yield opened


@pytest.fixture
def match(connection, clock):
    begun = match_between(NORTH, SOUTH)
    played = replace(begun.show_boards().play("A5").show_boards().play("H8"), version=1)
    matches.add(connection, begun, clock())
    assert matches.save(connection, begun, played, clock())
    return played


def test_a_match_comes_back_as_it_was_saved(connection, match):
    assert matches.load(connection, match.id, "ann") == match


def test_a_change_to_an_old_version_saves_nothing(connection, match, clock):
    old = replace(match, version=0)

    assert not matches.save(connection, old, old.show_boards().play("B2"), clock())
    assert matches.load(connection, match.id, "ann") == match


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE seat SET setup = '[{'",
        "UPDATE seat SET setup = '[]'",
        "UPDATE seat SET setup = '7'",
        "DELETE FROM seat WHERE number = 2",
        "UPDATE move SET notation = 'Z99'",
        "DELETE FROM move WHERE number = 2",
        "UPDATE match SET kind = 'chess'",
        "UPDATE match SET options = '[]'",
        "UPDATE match SET first_seat = 3",
        "UPDATE match SET played_at = 'yesterday'",
        "UPDATE match SET winner = 1, end_reason = 'played out'",
    ],
)
def test_damage_is_noticed(connection, match, damage):
    connection.execute(text(damage))

    with pytest.raises(matches.DamagedGame):
        matches.load(connection, match.id, "ann")
