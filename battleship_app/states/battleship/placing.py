"""Placing a fleet by hand. The browser previews; only a drop comes here."""

from typing import ClassVar

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.match import Phase
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Json
from battleship_app.presenters.battleship.placing import DockedShip, berths, docked_ship
from battleship_app.services.play.matches import Matches
from battleship_app.services.runtime.runtime import service
from battleship_app.states.game import GameState


class PlacingState(GameState):
    drawn_for: ClassVar[str] = "battleship"
    follows_moves: ClassVar[bool] = False

    dock: rx.Field[list[DockedShip]] = rx.field(default_factory=list)
    touching: rx.Field[bool] = rx.field(True)
    all_placed: rx.Field[bool] = rx.field(False)
    can_undo: rx.Field[bool] = rx.field(False)

    _before_random: tuple[Json, ...] = ()

    @rx.event
    async def place_ship(
        self, match_id: str, step: int, ship: int, heading: int, cell: str
    ) -> None:
        change = {"ship": ship, "heading": heading, "cell": cell}
        await self._ask(service(Matches).arrange, match_id, step, change)

    @rx.event
    async def place_randomly(self, match_id: str, step: int) -> None:
        # After several shuffles, Undo still leads back to what was there before the first.
        before = self._before_random if self.can_undo else berths(self.get_value("dock"))
        version = self._version
        await self._ask(service(Matches).arrange_at_random, match_id, step)
        if self._version > version and self.phase == Phase.PLACING and self.step == step:
            self._before_random, self.can_undo = tuple(before), True

    @rx.event
    async def undo_random(self, match_id: str, step: int) -> None:
        if self.can_undo:
            await self._ask(service(Matches).arrange, match_id, step, [*self._before_random])
        else:
            self._refuse(Refusal("There is nothing to undo."))

    @rx.event
    async def finish_placing(self, match_id: str, step: int) -> None:
        await self._ask(service(Matches).ready, match_id, step)

    def _draw(self, view: MatchView[BattleView]) -> None:
        battle = view.game
        self._update(can_undo=False)  # any later change ends it, so the next placer never has it
        if view.phase is Phase.PLACING:
            self._update(
                dock=list(map(docked_ship, battle.rules.ships, battle.draft)),
                touching=battle.rules.touching,
                all_placed=all(battle.draft),
            )
        else:
            self._update(dock=[])
