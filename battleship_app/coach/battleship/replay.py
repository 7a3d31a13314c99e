"""Both boards after each move, with nothing hidden."""

from collections.abc import Sequence
from typing import TypedDict

from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.battleship.waters import Chart
from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.play.battleship.board_data import BoardData, drawn, fleet_title
from battleship_app.play.battleship.ship_data import ShipData, shapes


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
    solo: bool
    """In a hunt, `own` is not drawn."""


def frames(view: MatchView[BattleView]) -> Frames:
    own, enemy = (
        _side(view, owner, fleet_title(view, owner)) for owner in (view.viewer, view.viewer.other)
    )
    return Frames(fleet=shapes(view.game.rules), own=own, enemy=enemy, solo=view.mode is Mode.HUNT)


def race_frames(views: Sequence[MatchView[BattleView]], titles: Sequence[str]) -> Frames:
    """Like `frames`, for two finished hunts that are replayed side by side."""
    left, right = (_side(view, Seat.TWO, title) for view, title in zip(views, titles, strict=True))
    steps = max(len(left["boards"]), len(right["boards"]))
    for side in (left, right):  # the one that is done first stays as it ended
        missing = steps - len(side["boards"])
        at_rest: BoardData = {**side["boards"][-1], "last": [], "fresh": False}
        side["boards"] += [at_rest] * missing
        side["wrecks"] += side["wrecks"][-1:] * missing
    return Frames(fleet=shapes(views[0].game.rules), own=left, enemy=right, solo=False)


def _side(view: MatchView[BattleView], owner: Seat, title: str) -> Side:
    battle = view.game
    waters = battle.waters_of(owner)
    side = Side(boards=[], wrecks=[], ships=[], seat=int(owner))
    fallen = 0
    ships: dict[int, list[ShipData]] = {}
    for volley in (None, *battle.volleys):
        last = volley.shots if volley and volley.seat is not owner else ()
        fallen += len(last)
        known = waters.after(fallen)
        afloat = (*waters.afloat, *waters.sunk[len(known.sunk) :])
        chart = Chart(waters.rules, known.shots, known.sunk, afloat)
        board = drawn(chart, title, last, fresh=bool(last), all_known=True)
        side["boards"].append(board.data)
        side["wrecks"].append(len(known.sunk))
        ships[len(known.sunk)] = board.ships
    side["ships"] = [ships.get(wrecks, []) for wrecks in range(max(ships) + 1)]
    return side


def shot_results(view: MatchView[BattleView]) -> list[str]:
    """miss, hit or sunk, for each shot."""
    return [shot.result.value for volley in view.game.volleys for shot in volley.shots]
