"""Turns a chart into plain data for the board component."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypedDict

from battleship_app.games.battleship.rule_sets import RuleSet
from battleship_app.games.battleship.ships import Ship
from battleship_app.games.battleship.view import BattleView
from battleship_app.games.battleship.waters import Chart, Result, Shot
from battleship_app.games.cells import Cell
from battleship_app.games.match import Phase
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.presenters.seat_names import whose

CELL_STATES = {
    ".": "unknown",
    "+": "aimed",
    "~": "water",
    "#": "ship",
    "o": "miss",
    "x": "hit",
    "X": "sunk",
}
_SHOT_MARKS = {Result.MISS: "o", Result.HIT: "x", Result.SUNK: "X"}


class ShipData(TypedDict):
    name: str
    keel: str
    """An SVG path through the middles of its cells. A broad stroke makes it a hull."""
    frame: str
    """The SVG view box that just holds it."""
    sunk: bool


class BoardData(TypedDict):
    title: str
    tally: str
    cells: list[str]
    """A string for each row, with a key of CELL_STATES for each cell."""
    sunk: list[bool]
    """Whether each of the rule set's ships is sunk."""
    last: list[str]
    """The cells of the last shots that fell here."""
    fresh: bool
    """Whether those shots are news to the viewer."""


class Board(NamedTuple):
    data: BoardData
    ships: list[ShipData]
    """The ships to draw on the grid."""


NO_BOARD = Board(BoardData(title="", tally="", cells=[], sunk=[], last=[], fresh=False), [])


def boards(view: MatchView[BattleView]) -> tuple[Board, Board]:
    """The viewer's own board and the enemy's."""
    battle = view.game
    me, other = view.viewer, view.viewer.other
    mine, theirs = battle.waters_of(me), battle.waters_of(other)
    if view.spectating:
        return _public(view, me), _public(view, other)
    if not view.begun:
        hidden = view.phase in (Phase.HANDOVER, Phase.OVER)
        own = drawn(mine, "Your fleet", all_known=True)
        own.data["tally"] = f"{len(mine.afloat)} of {len(mine.rules.ships)} placed"
        return NO_BOARD if hidden else own, NO_BOARD
    reply, my_last = battle.shots_since_move_of(me), battle.last_move_of(me)
    if view.phase is Phase.HANDOVER:
        # The next player's waters are where the last shot fell.
        title = f"{view.name_of(me)}’s waters"
        struck = drawn(mine, title, battle.last_move_of(other), fresh=True)
        return NO_BOARD, struck if reply else NO_BOARD
    titles, over = ("Your fleet", "Enemy waters"), view.phase is Phase.OVER
    if over:
        titles = f"{whose(view, me)} fleet", f"{whose(view, other)} fleet"
    their_last = reply or battle.last_move_of(other)
    return (
        drawn(mine, titles[0], their_last, fresh=bool(reply), all_known=True),
        drawn(theirs, titles[1], my_last, fresh=not reply, all_known=over, aim=battle.aim),
    )


def _public(view: MatchView[BattleView], owner: Seat) -> Board:
    battle = view.game
    title, last = f"{view.name_of(owner)}’s waters", battle.last_move_of(owner.other)
    fresh = bool(view.log) and view.log[-1].seat is not owner
    return drawn(battle.waters_of(owner), title, last, fresh=fresh)


def drawn(
    chart: Chart,
    title: str,
    last: tuple[Shot, ...] = (),
    *,
    fresh: bool = False,
    all_known: bool = False,
    aim: tuple[Cell, ...] = (),
) -> Board:
    rows = [["~" if all_known else "."] * chart.rules.size for _ in range(chart.rules.size)]

    def mark(cells: Iterable[Cell], state: str) -> None:
        for row, column in cells:
            rows[row][column] = state

    mark(chart.proved_empty, "~")
    mark(aim, "+")
    for ship in chart.afloat:
        mark(ship.cells, "#")
    for (row, column), result, _ in chart.shots:
        rows[row][column] = _SHOT_MARKS[result]
    for ship in chart.sunk:
        mark(ship.cells, "X")
    data = BoardData(
        title=title,
        tally=f"{chart.ships_left} of {len(chart.rules.ships)} afloat",
        cells=list(map("".join, rows)),
        sunk=_sunk(chart),
        last=[str(shot.cell) for shot in last],
        fresh=fresh,
    )
    afloat = [ship_data(ship, False) for ship in chart.afloat]
    return Board(data, afloat + [ship_data(ship, True) for ship in chart.sunk])


@lru_cache(maxsize=4096)
def ship_data(ship: Ship, sunk: bool) -> ShipData:
    strokes = []
    for cell in sorted(ship.cells):
        start = f"M{cell.column + 0.5} {cell.row + 0.5}"
        right, below, across = (
            cell.moved(*step) in ship.cells for step in ((0, 1), (1, 0), (1, 1))
        )
        if right and below and across:
            strokes.append(f"{start}h1v1h-1z")
        else:
            strokes += [f"{start}h1"] * right + [f"{start}v1"] * below
    rows, columns = zip(*ship.cells, strict=True)
    top, left = ship.corner
    frame = f"{left} {top} {max(columns) - left + 1} {max(rows) - top + 1}"
    return ShipData(name=ship.name, keel="".join(strokes), frame=frame, sunk=sunk)


def shapes(rules: RuleSet) -> list[ShipData]:
    return [ship_data(ship, False) for ship in rules.ships]


def _sunk(chart: Chart) -> list[bool]:
    # Of two ships with one name the first sinks first, whichever it was in the fleet.
    wrecks = [ship.name for ship in chart.sunk]
    flags = []
    for ship in chart.rules.ships:
        if sunk := ship.name in wrecks:
            wrecks.remove(ship.name)
        flags.append(sunk)
    return flags
