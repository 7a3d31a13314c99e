"""Fleets that a test chooses: drawn as text, or put straight into a server's database."""

import secrets
from datetime import UTC, datetime

from battleship_app.games.battleship.cells import Cell
from battleship_app.games.battleship.rulebook import fleet_to_json
from battleship_app.games.battleship.ships import Fleet, Ship
from battleship_app.games.match import Match, Player
from battleship_app.games.protocol import Seat
from battleship_app.services.tabs import guest_id
from battleship_app.storage import matches
from battleship_app.storage.database import Database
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


def match_between(one: Fleet, two: Fleet, person_id: str = "ann") -> Match:
    match_id = secrets.token_hex(12)
    players = Player(person_id, fleet_to_json(one)), Player(person_id, fleet_to_json(two))
    return Match.begin(match_id, match_id, "battleship", {"rules": "tetris"}, players, Seat.ONE)


def rig(server: Server, guest_key: str, one: Fleet, two: Fleet, *moves: str) -> str:
    """Save a hot-seat game for this guest, at the hand-over after `moves`. Returns its path."""
    begun = match = match_between(one, two, guest_id(guest_key))
    for move in moves:
        match = match.show_boards().play(move)
    database, now = Database(str(server.database)), datetime.now(UTC)
    with database.writer.begin() as connection:
        matches.add(connection, begun, now)
        matches.save(connection, begun, match, now)
    database.close()
    return f"/game/{match.id}"


def all_but_the_last_shot() -> list[str]:
    """NORTH against SOUTH: Player 1 needs only F8. Player 2 has sunk the L, and hit no more."""
    misses = [f"{column}{row}" for column in "ABCDEF" for row in (6, 7)]
    ones, twos = cell_names(*SOUTH)[:-1], (cell_names(NORTH[0]) + misses)[:15]
    return [cell for pair in zip(ones, twos, strict=True) for cell in pair]
