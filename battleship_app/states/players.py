"""The two people at an online table."""

from typing import TypedDict

import reflex as rx

from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.presenters.game_terms import rating_change, rating_text
from battleship_app.states.game import GameState


class PlayerCard(TypedDict):
    seat: int
    name: str
    own: bool
    rating: str
    change: str


class PlayersState(GameState):
    cards: rx.Field[list[PlayerCard]] = rx.field(default_factory=list)

    def _draw(self, view: MatchView) -> None:
        if view.online and (view.ending or not self.get_value("cards")):
            self._update(cards=[_card(view, seat) for seat in Seat])


def _card(view: MatchView, seat: Seat) -> PlayerCard:
    before, after = view.ratings[seat.index]
    return PlayerCard(
        seat=int(seat),
        name=view.name_of(seat),
        own=seat is view.own_seat,
        rating=rating_text(after or before) if before else "",
        change=rating_change(before, after),
    )
