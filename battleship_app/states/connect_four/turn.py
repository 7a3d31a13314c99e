"""A turn at Connect Four: the rack, and dropping a disc into it."""

from typing import ClassVar

import reflex as rx

from battleship_app.games.connect_four.rack import Rack
from battleship_app.games.match_view import MatchView
from battleship_app.presenters.connect_four.racks import RackData, drawn, no_rack
from battleship_app.services.play.matches import Matches
from battleship_app.services.runtime.runtime import service
from battleship_app.states.game import GameState


class DropState(GameState):
    drawn_for: ClassVar[str] = "connect-four"

    rack: rx.Field[RackData] = rx.field(default_factory=no_rack)

    @rx.event
    async def drop(self, match_id: str, step: int, column: str) -> None:
        await self._ask(service(Matches).play, match_id, step, column)

    def _draw(self, view: MatchView[Rack]) -> None:
        self._update(rack=drawn(view, view.game))
