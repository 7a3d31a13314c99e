"""Placing a fleet by hand. The browser previews; only a drop comes here."""

from typing import ClassVar

import reflex as rx

from battleship_app.games.battleship.view import BattleView
from battleship_app.games.match import Phase
from battleship_app.games.match_view import MatchView
from battleship_app.presenters.battleship.placing import DockedShip, docked_ship
from battleship_app.services.container import services
from battleship_app.states.game import GameState


class PlacingState(GameState):
    drawn_for: ClassVar[str] = "battleship"
    follows_moves: ClassVar[bool] = False

    dock: rx.Field[list[DockedShip]] = rx.field(default_factory=list)
    touching: rx.Field[bool] = rx.field(True)
    all_placed: rx.Field[bool] = rx.field(False)

    @rx.event
    async def place_ship(
        self, match_id: str, step: int, ship: int, heading: int, cell: str
    ) -> None:
        change = {"ship": ship, "heading": heading, "cell": cell}
        await self._ask(services().matches.arrange, match_id, step, change)

    @rx.event
    async def place_randomly(self, match_id: str, step: int) -> None:
        await self._ask(services().matches.arrange_at_random, match_id, step)

    @rx.event
    async def finish_placing(self, match_id: str, step: int) -> None:
        await self._ask(services().matches.ready, match_id, step)

    def _draw(self, view: MatchView[BattleView]) -> None:
        battle = view.game
        if view.phase is Phase.PLACING:
            self._update(
                dock=list(map(docked_ship, battle.rules.ships, battle.draft)),
                touching=battle.rules.touching,
                all_placed=all(battle.draft),
            )
        else:
            self._update(dock=[])
