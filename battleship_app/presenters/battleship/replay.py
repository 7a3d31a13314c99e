"""Both boards after each move, with nothing hidden."""

from typing import TypedDict

from battleship_app.games.battleship.view import BattleView
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.presenters.battleship.boards import BoardData, drawn
from battleship_app.presenters.battleship.ships import ShipData, shapes
from battleship_app.presenters.seat_names import whose


class Side(TypedDict):
    boards: list[BoardData]
    """The board at each step."""
    wrecks: list[int]
    """For each step, how many ships have sunk."""
    ships: list[list[ShipData]]
    """For each such number, the ships to draw."""
    seat: int


class Frames(TypedDict):
    fleet: list[ShipData]
    own: Side
    enemy: Side


def frames(view: MatchView[BattleView]) -> Frames:
    own, enemy = _side(view, view.viewer), _side(view, view.viewer.other)
    return Frames(fleet=shapes(view.game.rules), own=own, enemy=enemy)


def _side(view: MatchView[BattleView], owner: Seat) -> Side:
    battle = view.game
    waters, title = battle.waters_of(owner), f"{whose(view, owner)} fleet"
    side, fallen = Side(boards=[], wrecks=[], ships=[], seat=int(owner)), 0
    ships: dict[int, list[ShipData]] = {}
    for volley in (None, *battle.volleys):
        last = volley.shots if volley and volley.seat is not owner else ()
        known = waters.after(fallen := fallen + len(last))
        afloat = (*waters.afloat, *waters.sunk[len(known.sunk) :])
        chart = Chart(waters.rules, known.shots, known.sunk, afloat)
        board = drawn(chart, title, last, fresh=bool(last), all_known=True)
        side["boards"].append(board.data)
        side["wrecks"].append(len(known.sunk))
        ships[len(known.sunk)] = board.ships
    side["ships"] = [ships.get(wrecks, []) for wrecks in range(max(ships) + 1)]
    return side
