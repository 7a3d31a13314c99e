"""Turns a rack into plain data for its component."""

from typing import TypedDict

from battleship_app.games.connect_four.rack import COLUMNS, ROWS, Rack
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.presenters.seat_names import called

LANDING = "_"
WINNING = {Seat.ONE: "A", Seat.TWO: "B"}
CELL_STATES = {".": "empty", LANDING: "empty", "1": "1", "2": "2"} | {
    mark: str(seat) for seat, mark in WINNING.items()
}


class RackData(TypedDict):
    cells: list[str]
    """A string for each row, with a key of CELL_STATES for each cell."""
    last: list[str]
    names: list[str]
    to_move: int
    """The seat to move, or 0 once the game is over."""


def no_rack() -> RackData:
    return RackData(cells=[], last=[], names=[], to_move=0)


def drawn(view: MatchView[Rack], rack: Rack) -> RackData:
    rows = [["."] * len(COLUMNS) for _ in range(ROWS)]
    for row, column in map(rack.landing, range(len(COLUMNS))):
        if row >= 0:
            rows[row][column] = LANDING
    for drop, cell in enumerate(rack.drops):
        seat = rack.owner(drop)
        rows[cell.row][cell.column] = WINNING[seat] if cell in rack.won_by else str(seat)
    return RackData(
        cells=list(map("".join, rows)),
        last=list(map(str, rack.drops[-1:])),
        names=[called(view, seat) for seat in Seat],
        to_move=0 if view.ending else int(rack.to_move),
    )
