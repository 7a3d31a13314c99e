"""The end of a match: the score, and the ways on from it."""

from typing import Any, TypedDict

import reflex as rx

from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.match import MatchView, Phase
from battleship_app.games.protocol import Seat
from battleship_app.services.running import services
from battleship_app.states.game import GameState, game_url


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
    async def rematch(self, match_id: str, moves: int) -> Any:
        async with self._asking():
            tab = self._tab_showing(match_id)
            rematch_id = await services().matches.rematch(tab, match_id, moves)
            return rx.redirect(game_url(rematch_id), replace=True)

    def _draw(self, view: MatchView) -> None:
        if view.phase is Phase.OVER:
            self.winner = int(view.seat)
            self.scores = scores = [_score(view, seat) for seat in Seat]
            self.total_shots = sum(score["shots"] for score in scores)


def _score(view: MatchView, seat: Seat) -> Score:
    battle: BattleView = view.game
    target = battle.waters_of(seat.other)
    shots = len(target.shots)
    return Score(
        seat=int(seat),
        name=view.names[seat.index],
        shots=shots,
        sunk=len(target.sunk),
        accuracy=f"{target.hits / max(shots, 1):.0%}",
        wins=view.wins[seat.index],
    )
