"""The two players of an online game."""

from typing import ClassVar

import reflex as rx

from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.presenters.online_sidebar import PlayerCard, player_card
from battleship_app.states.game import GameState


class PlayersState(GameState):
    follows_moves: ClassVar[bool] = False

    cards: rx.Field[list[PlayerCard]] = rx.field(default_factory=list)

    def _draw(self, view: MatchView) -> None:
        if view.mode is Mode.ONLINE:
            self._update(cards=[player_card(view, seat) for seat in Seat])
