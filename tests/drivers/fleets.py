"""Fleets that a test chooses: drawn as text, or put straight into a server's database."""

import secrets
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection

from battleship_app.coach.record import result_queries
from battleship_app.core.database.database import Database
from battleship_app.core.tokens import token_hash
from battleship_app.games.battleship.rule_sets import CLASSIC, TETRIS
from battleship_app.games.battleship.rulebook import fleet_to_json
from battleship_app.games.battleship.ships import Fleet, Ship
from battleship_app.games.cells import Cell
from battleship_app.games.match import Match, Phase
from battleship_app.games.records import Player, Timing
from battleship_app.play.match import match_queries, playing
from tests.drivers.server import Server

_NAMES = {"L": "L", "B": "Block", "I": "Line", "J": "Line"}


def marks(picture: str) -> dict[Cell, str]:
    return {
        Cell(row, column): mark
        for row, line in enumerate(picture.strip().splitlines())
        for column, mark in enumerate(line.split())
    }


def drawn_fleet(picture: str) -> Fleet:
    """L, B for the Block, I and J for the Lines, in either letter case."""
    cells = marks(picture)
    ships = (
        Ship(name, frozenset(cell for cell, mark in cells.items() if mark.upper() == letter))
        for letter, name in _NAMES.items()
    )
    return tuple(ship for ship in ships if ship.cells)


def cell_names(*ships: Ship) -> list[str]:
    return [str(cell) for ship in ships for cell in sorted(ship.cells)]


NORTH = drawn_fleet("""
    L . B B . . . J
    L . B B . . . J
    L L . . . . . J
    . . I I I I . J
""")

SOUTH = drawn_fleet("""
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    I I I I . . . .
    . . . . . . L .
    B B . . . . L .
    B B J J J J L L
""")

APART = drawn_fleet("""
    L . . . . . B B
    L . . . . . B B
    L L . . . . . .
    . . . . . . . .
    I I I I . . . .
    . . . . . . . .
    J J J J . . . .
""")


CLASSIC_FLEET = tuple(
    ship.headings()[heading].moved(*Cell.parse(corner))
    for ship, heading, corner in zip(
        CLASSIC.ships, (0, 1, 0, 1, 0), ("B2", "I4", "B9", "B5", "E6"), strict=True
    )
)


def match_between(
    one: Fleet | None,
    two: Fleet | None,
    person_id: str = "ann",
    level: str | None = None,
    turn_limit: int | None = None,
    opponent_id: str | None = None,
    names: tuple[str, str] = ("", ""),
    side_by_side: bool = False,
    own_pace: bool = False,
    **options: object,
) -> Match:
    """Hot-seat, unless it has a `level` or an `opponent_id`. A fleet of None is not placed yet."""
    first, second = (
        Player(person_id, name=name, by_hand=fleet is None, setup=fleet and fleet_to_json(fleet))
        for fleet, name in zip((one, two), names, strict=True)
    )
    if level:
        second = replace(second, person_id=None, computer_level=level)
    if opponent_id:
        second = replace(second, person_id=opponent_id)
        turn_limit = None if own_pace else turn_limit or 60
    match_id, options = secrets.token_hex(12), {"rules": "tetris"} | options
    timing, now = Timing(turn_limit), datetime(2030, 1, 1, tzinfo=UTC)
    return Match(
        match_id,
        match_id,
        "battleship",
        options,
        (first, second),
        timing=timing,
        played_at=now,
        side_by_side=side_by_side,
    ).begun()


def after(match: Match, *moves: str) -> Match:
    for move in moves:
        if match.phase(match.to_act) is Phase.HANDOVER:
            match = match.show_boards(match.to_act)
        match = match.play(match.to_act, move)
    return match


def save(connection: Connection, match: Match) -> None:
    """Write a match as it stands, log and all."""
    match_queries.add(connection, match._replace(log=()), datetime.now(UTC))
    match_queries.save(
        connection, [match_queries.Change(match._replace(log=(), ending=None), match)]
    )
    if match.ending:
        result_queries.add(connection, match)
    elif match.is_live:
        playing.take_seats(connection, match)


def rig(
    server: Server, guest_key: str, one: Fleet | None, two: Fleet | None, *moves: str, **more: Any
) -> str:
    """Save a game for this guest, as it stands after `moves`. Returns its path."""
    return rig_match(server, after(match_between(one, two, token_hash(guest_key), **more), *moves))


def rig_match(server: Server, match: Match) -> str:
    database, now = Database(server.database_url), datetime.now(UTC)
    with database.writer.begin() as connection:
        save(connection, match._replace(played_at=now).counting(now, now))
    database.close()
    return f"/game/{match.id}"


def all_but_the_last_shot() -> list[str]:
    """NORTH against SOUTH: Player 1 needs only F8. Player 2 has sunk the L, and hit no more."""
    misses = [f"{column}{row}" for column in "ABCDEF" for row in (6, 7)]
    ones, twos = cell_names(*SOUTH)[:-1], (cell_names(NORTH[0]) + misses)[:15]
    return [cell for pair in zip(ones, twos, strict=True) for cell in pair]


def against_row_by_row(misses: int) -> list[str]:
    """NORTH against SOUTH: Player 1 wins after so many misses. Player 2 starts from H8."""
    cells = list(map(str, TETRIS.cells))
    ones = cells[:misses] + cell_names(*SOUTH)
    return [cell for pair in zip(ones, reversed(cells), strict=False) for cell in pair][:-1]
