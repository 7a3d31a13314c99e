from typing import ClassVar

import reflex as rx
from battleship_app.services.running import services

from battleship_app.states.game import GameState


class TakeState(GameState):
    drawn_for: ClassVar[str] = "nim"

    pile: rx.Field[list[str]] = rx.field(default_factory=list)

    @rx.event
    async def take(self, match_id: str, step: int, sticks: str) -> None:
        await self._ask(services().matches.play, match_id, step, sticks)

    def _draw(self, view):
        self._update(pile=["|" * view.game.sticks])
