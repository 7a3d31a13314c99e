"""Connect Four's review, which is a replay: the rack after each move, and a line for each."""

from battleship_app.coach.protocol import MoveLine, Results
from battleship_app.games.connect_four.rack import Rack
from battleship_app.games.match_view import MatchView
from battleship_app.play.connect_four.presenter import RackData, drawn, story


def frames(view: MatchView[Rack]) -> dict[str, list[RackData]]:
    return {"racks": [drawn(view, view.game.after(n)) for n in range(len(view.log) + 1)]}


def commentary(view: MatchView[Rack], _: Results) -> tuple[list[MoveLine], dict[str, object]]:
    moves = [
        MoveLine(
            seat=int(move.seat),
            text=f"Column {move.notation}",
            grade="clock" if move.by_clock else "",
            story=story(view, number),
            comment="",
        )
        for number, move in enumerate(view.log, start=1)
    ]
    return moves, {}
