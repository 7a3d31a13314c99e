from datetime import timedelta

import pytest
from sqlalchemy import text

from battleship_app.errors import Refusal
from battleship_app.games.battleship.battle import Battle
from battleship_app.games.protocol import Seat
from battleship_app.play.match import match_mapper, match_queries, playing
from battleship_app.play.match.match_queries import Change
from tests.drivers.fleets import NORTH, SOUTH, after, match_between, save

pytestmark = pytest.mark.both_databases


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
    match_queries.add(connection, begun, clock.now())
    assert match_queries.save(connection, [Change(begun, played)]) == [True]
    return played


def test_a_match_comes_back_as_it_was_saved(connection, match):
    assert match_queries.load(connection, match.id, {"ann"}) == match


def test_a_change_to_an_old_version_saves_nothing(connection, match, clock):
    old = match._replace(version=0)

    assert match_queries.save(connection, [Change(old, after(old, "C1 C2 C3"))]) == [False]
    assert match_queries.load(connection, match.id, {"ann"}) == match


def test_of_two_changes_saved_together_to_one_match_the_first_wins(connection, match):
    first, second = (after(match, move)._replace(version=2) for move in ("C1 C2 C3", "D1 D2 D3"))

    assert match_queries.save(connection, [Change(match, first), Change(match, second)]) == [
        True,
        False,
    ]
    assert match_queries.load(connection, match.id, {"ann"}) == first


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
        """UPDATE match SET options = '{"rules": []}'""",
        """UPDATE seat SET setup = '[7, {"ship": "L"}, {"ship": "L", "cells": [1]}]'""",
        "UPDATE seat SET ratings = '[7]'",
        "UPDATE match SET end_reason = 'rain'",
        "UPDATE match SET winner = 1, end_reason = 'played out'",
    ],
)
def test_damage_is_noticed(connection, match, damage):
    connection.execute(text(damage))

    with pytest.raises(match_queries.DamagedGame):
        match_queries.load(connection, match.id, {"ann"})


@pytest.mark.parametrize("dialect", ["sqlite"])
@pytest.mark.parametrize("value", ["x'fffe'", "'yesterday'", "CAST(x'fffe' AS TEXT)", "1e999"])
def test_any_value_that_sqlite_lets_in_is_damage_or_harmless(connection, match, value):
    damaged = set()
    for table in (match_queries.MATCH, match_queries.SEAT, match_queries.MOVE):
        for column in (each for each in table.c if not (each.primary_key or each.foreign_keys)):
            with connection.begin_nested() as undo:
                connection.execute(text(f"UPDATE {table.name} SET {column.name} = {value}"))
                try:
                    assert isinstance(match_queries.load(connection, match.id, {"ann"}).name, str)
                except match_queries.DamagedGame:
                    damaged.add(str(column))
                undo.rollback()

    assert damaged >= {"match.played_at", "match.version", "seat.setup", "move.notation"}


@pytest.mark.parametrize("error", [TypeError, ValueError, KeyError, AttributeError])
@pytest.mark.parametrize("where", [(Battle, "play"), (Battle, "view"), (match_mapper, "Timing")])
@pytest.mark.parametrize("dialect", ["sqlite"])
def test_a_bug_is_not_taken_for_damage(connection, match, monkeypatch, where, error):
    def bug(*_):
        raise error

    monkeypatch.setattr(*where, bug)

    with pytest.raises(error):
        match_queries.load(connection, match.id, {"ann"})


def test_an_online_match_is_never_deleted(connection):
    save(connection, match := after(match_between(NORTH, SOUTH, opponent_id="bo"), "A1"))

    with pytest.raises(Refusal, match="cannot be deleted"):
        match_queries.delete_series(connection, match.id, match.version)
    assert playing.match_of(connection, {"bo"}) == match.id

    assert match_queries.delete_series(connection, match.id, None) == [match.id]
    with pytest.raises(Refusal, match="cannot be deleted"):
        match_queries.delete_series(connection, match.id, None)
    kept = match_queries.load(connection, match.id, {"bo"})
    assert (kept.log, kept.ending.reason, kept.ending.winner) == (match.log, "aborted", None)
    assert playing.match_of(connection, {"ann", "bo"}) is None


@pytest.mark.parametrize("moves_known", [0, 1, 2, 3])
def test_going_on_from_any_known_state_gives_the_same_match(connection, match, moves_known):
    """With three it knows more than the database, as after a restore."""
    moves = ["A5 A1 B2", "H8 H7 H1", "D1 D2 D3"][:moves_known]
    begun = match_between(NORTH, SOUTH, turn_limit=60, firing="salvo")
    known = after(begun, *moves)._replace(id=match.id, version=7)

    assert match_queries.load(connection, match.id, {"ann"}, known) == match
