"""The end of a match: the score, and the ways on from it."""

from typing import Any, TypedDict

import reflex as rx

from battleship_app.games.battleship.view import BattleView
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.services.running import services
from battleship_app.states.addresses import game_url
from battleship_app.states.game import GameState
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
    offer: rx.Field[str] = rx.field("")
    """Of a rematch: sent, received, declined (by the opponent), or nothing."""

    @rx.event
    async def rematch(self, match_id: str, step: int) -> Any:
        async with self._asking():
            view = await services().matches.rematch(self._tab_showing(match_id), match_id, step)
            if view.rematch_id:
                return rx.redirect(game_url(view.rematch_id), replace=True)
            self._show(view)
        return None

    @rx.event
    async def decline_rematch(self, match_id: str, step: int) -> None:
        await self._ask(services().matches.turn_down_rematch, match_id, step)

    @rx.event
    async def return_to_menu(self, match_id: str, step: int) -> Any:
        async with self._asking():
            tab = self._tab_showing(match_id)
            await services().matches.turn_down_rematch(tab, match_id, step)
            return rx.redirect("/")

    def _draw(self, view: MatchView) -> None:
        if view.ending:
            scores = [_score(view, seat) for seat in Seat]
            self._update(
                winner=int(view.ending.winner or 0),
                scores=scores,
                total_shots=sum(score["shots"] for score in scores),
                offer=_offer(view),
            )


def _offer(view: MatchView) -> str:
    if view.offer is None:
        return ""
    if view.offer.by is view.viewer:
        return "declined" if view.offer.declined else "sent"
    return "" if view.offer.declined else "received"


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
