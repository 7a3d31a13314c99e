"""The end of a match: the score, and the ways on from it."""

from typing import Any, TypedDict

import reflex as rx

from battleship_app.games.battleship.view import BattleView
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.services.running import services
from battleship_app.states.game import GameState, game_url
from battleship_app.states.reports import called


class Score(TypedDict):
    seat: int
    name: str
    shots: int
    sunk: int
    accuracy: str
    wins: int


class EndState(GameState):
    winner: rx.Field[int] = rx.field(0)
    total_shots: rx.Field[int] = rx.field(0)
    scores: rx.Field[list[Score]] = rx.field(default_factory=list)

    @rx.event
    async def rematch(self, match_id: str, step: int) -> Any:
        async with self._asking():
            tab = self._tab_showing(match_id)
            rematch_id = await services().matches.rematch(tab, match_id, step)
            return rx.redirect(game_url(rematch_id), replace=True)

    def _draw(self, view: MatchView) -> None:
        if view.ending:
            self.winner = int(view.ending.winner)
            self.scores = scores = [_score(view, seat) for seat in Seat]
            self.total_shots = sum(score["shots"] for score in scores)


def _score(view: MatchView, seat: Seat) -> Score:
    battle: BattleView = view.game
    target = battle.waters_of(seat.other)
    shots = len(target.shots)
    return Score(
        seat=int(seat),
        name=called(view, seat),
        shots=shots,
        sunk=len(target.sunk),
        accuracy=f"{target.hits / max(shots, 1):.0%}",
        wins=view.wins[seat.index],
    )
