"""Turns a chart into plain data for the board component."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, NotRequired, TypedDict

from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.battleship.waters import Chart, Result, Shot
from battleship_app.games.cells import Cell
from battleship_app.games.match import Mode, Phase
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.play.battleship.ship_data import ShipData, initials, ship_data
from battleship_app.play.wording.protocol import whose
from battleship_app.web.rich_text import counted


class Callout(TypedDict):
    """The word or two that show a move's result, in large letters."""

    move: int
    """The number of the move that it tells of."""
    result: str
    """The best of the move's results."""
    word: str
    detail: str
    row: int
    """Where the shot with that result fell, so that the words can keep clear of it."""
    sound: str


NO_CALLOUT = Callout(move=0, result="", word="", detail="", row=0, sound="")

_RESULTS = list(Result)


def callout(move: int, shots: tuple[Shot, ...], own: bool = False) -> Callout:
    """`own` is true for shots at the viewer's own fleet."""
    best = max(shots, key=lambda shot: _RESULTS.index(shot.result))
    hits = sum(shot.result is not Result.MISS for shot in shots)
    words = {
        Result.MISS: "Miss",
        Result.HIT: f"{hits} hits!" if hits > 1 else "Hit!",
        Result.SUNK: "Lost!" if own else "Sunk!",
    }
    wrecks = Counter(shot.sunk.name for shot in shots if shot.sunk)
    struck = {shot.named for shot in shots if shot.named}
    article = "your" if own else "the"
    if len(wrecks) > 2:
        detail = f"{wrecks.total()} ships"
    elif wrecks:
        detail = " and ".join(
            f"{count} {name}s" if count > 1 else f"{article} {name}"
            for name, count in wrecks.items()
        )
    elif len(struck) == 1:
        detail = f"{article} {struck.pop()}"
    else:
        detail = "at your fleet" if own else ""
    return Callout(
        move=move,
        result=best.result.value,
        word=words[best.result],
        detail=detail,
        row=best.cell.row,
        sound="lost" if own and wrecks else best.result.value,
    )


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
    """Whether those shots were the latest move, so that they are animated."""
    all_known: bool
    """Whether its fleet is on show. If not, water is marked, since it has been proved empty."""
    named: dict[str, list[str]]
    """With named hits, for each hit on a ship afloat: its name, and that in two letters."""
    callout: NotRequired[Callout]
    """For the last move that fell here. A replay has none."""


class Board(NamedTuple):
    data: BoardData
    ships: list[ShipData]
    """The ships to draw on the grid."""


NO_BOARD = Board(
    BoardData(
        title="",
        tally="",
        cells=[],
        sunk=[],
        last=[],
        fresh=False,
        all_known=False,
        named={},
        callout=NO_CALLOUT,
    ),
    [],
)


class BoardSpec(NamedTuple):
    """All that a board is drawn from. Comparing two is much cheaper than drawing one."""

    chart: Chart
    title: str
    last: tuple[Shot, ...] = ()
    all_known: bool = False
    aim: tuple[Cell, ...] = ()
    placing: bool = False
    last_move: tuple[int, tuple[Shot, ...], bool] | None = None
    """Of the last move that fell here: its number, its shots, and if it was at the viewer."""
    counts_cells: bool = False
    fresh: bool = False

    def looks_like(self, other: "BoardSpec | None") -> bool:
        """`fresh` only starts an animation, so by itself it is no reason to draw again."""
        return other is not None and self[:-1] == other[:-1]


def board_specs(view: MatchView[BattleView]) -> tuple[BoardSpec | None, BoardSpec | None]:
    """For the left board and the right: the viewer's own, and the enemy's. None if not shown.

    Side by side, Player 1 fires at the left board throughout.
    """
    battle = view.game
    me, other = view.viewer, view.viewer.other
    if view.spectating:
        return _board(view, me, _waters(view, me)), _board(view, other, _waters(view, other))
    if view.mode is Mode.HUNT:
        won = bool(view.ending and view.ending.winner)
        hunted = _board(view, other, "The fleet" if won else view.name, all_known=won)
        return None, hunted._replace(counts_cells=not won)
    if not view.begun:
        hidden = view.phase in (Phase.HANDOVER, Phase.OVER)
        placing = BoardSpec(battle.waters_of(me), "Your fleet", all_known=True, placing=True)
        return None if hidden else placing, None
    if view.side_by_side:
        return _target_of(view, Seat.ONE), _target_of(view, Seat.TWO)
    if view.phase is Phase.OVER:
        return _revealed(view, me), _revealed(view, other)
    if view.phase is Phase.HANDOVER:
        struck = view.log[-1].seat.other if view.log else None
        return None, _board(view, struck, _waters(view, struck)) if struck else None
    own = _board(view, me, "Your fleet", all_known=True)
    reply = battle.shots_since_move_of(me)
    if len(reply) > 1:  # a streak is several moves, and all of them are marked
        own = own._replace(last=reply)
    return own, _board(view, other, "Enemy waters", aim=battle.aim)


def fleet_title(view: MatchView[BattleView], owner: Seat) -> str:
    return "The fleet" if view.mode is Mode.HUNT else f"{whose(view, owner)} fleet"


def _waters(view: MatchView[BattleView], owner: Seat) -> str:
    return f"{view.name_of(owner)}’s waters"


def _revealed(view: MatchView[BattleView], owner: Seat) -> BoardSpec:
    return _board(view, owner, fleet_title(view, owner), all_known=True)


def _target_of(view: MatchView[BattleView], shooter: Seat) -> BoardSpec:
    aim = view.game.aim if shooter is view.to_act else ()
    title = f"{view.name_of(shooter)}’s shots"
    over = view.phase is Phase.OVER
    return _board(view, shooter.other, title, all_known=over, aim=aim)._replace(counts_cells=True)


def _board(
    view: MatchView[BattleView],
    owner: Seat,
    title: str,
    *,
    all_known: bool = False,
    aim: tuple[Cell, ...] = (),
) -> BoardSpec:
    chart, volleys = view.game.waters_of(owner), view.game.volleys
    move = len(volleys)  # the number of the last move that fell here
    while move and volleys[move - 1].seat is owner:
        move -= 1
    if not move:
        return BoardSpec(chart, title, all_known=all_known, aim=aim)
    is_own = owner is view.own_seat
    last = volleys[move - 1].shots
    fresh = move == len(volleys)
    return BoardSpec(
        chart, title, last, all_known, aim, last_move=(move, last, is_own), fresh=fresh
    )


def board_of(spec: BoardSpec | None) -> Board:
    if spec is None:
        return NO_BOARD
    chart, title, last, all_known, aim, placing, last_move, counts_cells, fresh = spec
    board = drawn(chart, title, last, fresh=fresh, all_known=all_known, aim=aim)
    board.data["callout"] = callout(*last_move) if last_move else NO_CALLOUT
    if counts_cells:
        to_go = chart.rules.fleet_cells - chart.hits
        board.data["tally"] = f"{counted(to_go, 'cell')} to go"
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
        all_known=all_known,
        named={str(cell): [name, initials(name)] for cell, name in chart.named_hits.items()},
    )
    afloat = [ship_data(ship, False) for ship in chart.afloat]
    return Board(data, afloat + [ship_data(ship, True) for ship in chart.sunk])


def _sunk(chart: Chart) -> list[bool]:
    # Of two ships with one name the first sinks first, whichever it was in the fleet.
    wrecks = [ship.name for ship in chart.sunk]
    flags = []
    for ship in chart.rules.ships:
        if sunk := ship.name in wrecks:
            wrecks.remove(ship.name)
        flags.append(sunk)
    return flags
