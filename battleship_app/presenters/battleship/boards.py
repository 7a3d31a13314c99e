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


class BoardSpec(NamedTuple):
    """All that a board is drawn from. Comparing two is much cheaper than drawing one."""

    chart: Chart
    title: str
    last: tuple[Shot, ...] = ()
    all_known: bool = False
    aim: tuple[Cell, ...] = ()
    placing: bool = False
    fresh: bool = False

    def looks_like(self, other: "BoardSpec | None") -> bool:
        """`fresh` only starts an animation, so by itself it is no reason to draw again."""
        return other is not None and self[:-1] == other[:-1]


def board_specs(view: MatchView[BattleView]) -> tuple[BoardSpec | None, BoardSpec | None]:
    """For the viewer's own board and the enemy's. None for one that is not shown."""
    battle = view.game
    me, other = view.viewer, view.viewer.other
    mine, theirs = battle.waters_of(me), battle.waters_of(other)
    if view.spectating:
        return _public(view, me), _public(view, other)
    if not view.begun:
        hidden = view.phase in (Phase.HANDOVER, Phase.OVER)
        return None if hidden else BoardSpec(mine, "Your fleet", all_known=True, placing=True), None
    reply, my_last = battle.shots_since_move_of(me), battle.last_move_of(me)
    if view.phase is Phase.HANDOVER:
        # The next player's waters are where the last shot fell.
        title = f"{view.name_of(me)}’s waters"
        struck = BoardSpec(mine, title, battle.last_move_of(other), fresh=True)
        return None, struck if reply else None
    titles, over = ("Your fleet", "Enemy waters"), view.phase is Phase.OVER
    if over:
        titles = f"{whose(view, me)} fleet", f"{whose(view, other)} fleet"
    their_last = reply or battle.last_move_of(other)
    return (
        BoardSpec(mine, titles[0], their_last, all_known=True, fresh=bool(reply)),
        BoardSpec(theirs, titles[1], my_last, all_known=over, aim=battle.aim, fresh=not reply),
    )


def _public(view: MatchView[BattleView], owner: Seat) -> BoardSpec:
    title, last = f"{view.name_of(owner)}’s waters", view.game.last_move_of(owner.other)
    fresh = bool(view.log) and view.log[-1].seat is not owner
    return BoardSpec(view.game.waters_of(owner), title, last, fresh=fresh)


def board_of(spec: BoardSpec | None) -> Board:
    if spec is None:
        return NO_BOARD
    chart, title, last, all_known, aim, placing, fresh = spec
    board = drawn(chart, title, last, fresh=fresh, all_known=all_known, aim=aim)
    if placing:
        board.data["tally"] = f"{len(chart.afloat)} of {len(chart.rules.ships)} placed"
    return board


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
