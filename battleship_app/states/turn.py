"""A turn: the hand-over that opens it and the shot that ends it."""

import reflex as rx

from battleship_app.games.match import MatchView
from battleship_app.games.protocol import Refusal
from battleship_app.services.running import services
from battleship_app.states.game import GameState


class TurnState(GameState):
    opponent: rx.Field[str] = rx.field("")

    @rx.event
    async def show_boards(self, match_id: str, moves: int) -> None:
        async with self._asking():
            tab = self._tab_showing(match_id)
            self._show(await services().matches.show_boards(tab, match_id, moves))

    @rx.event
    async def fire(self, match_id: str, moves: int, cell: str) -> None:
        async with self._asking():
            tab = self._tab_showing(match_id)
            self._show(await services().matches.play(tab, match_id, moves, cell))

    @rx.event
    def fire_at_own_fleet(self) -> None:
        self._refuse(Refusal("That is your own fleet. Fire at the enemy waters."))

    def _draw(self, view: MatchView) -> None:
        self._update(opponent=view.names[view.seat.other.index])
