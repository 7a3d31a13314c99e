"""A turn: the two boards, the hand-over that opens it, and the shot that ends it."""

from typing import ClassVar

import reflex as rx

from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.games.battleship.battle import BattleView, move_at
from battleship_app.games.match_view import MatchView
from battleship_app.play.battleship.board_data import (
    NO_BOARD,
    BoardData,
    BoardSpec,
    board_of,
    board_specs,
)
from battleship_app.play.battleship.ship_data import ShipData, shapes
from battleship_app.play.game_state import GameState
from battleship_app.play.match.matches import Matches


class TurnState(GameState):
    drawn_for: ClassVar[str] = "battleship"

    fleet: rx.Field[list[ShipData]] = rx.field(default_factory=list)
    """The rule set's ships, for the list under each board."""
    own: rx.Field[BoardData] = rx.field(default_factory=lambda: NO_BOARD.data)
    """The left board. Side by side, it is the one that Player 1 fires at."""
    enemy: rx.Field[BoardData] = rx.field(default_factory=lambda: NO_BOARD.data)
    own_ships: rx.Field[list[ShipData]] = rx.field(default_factory=list)
    """Separate from the board's var, because a shot seldom changes it."""
    enemy_ships: rx.Field[list[ShipData]] = rx.field(default_factory=list)
    salvo: rx.Field[bool] = rx.field(False)
    aimed: rx.Field[str] = rx.field("")
    """The cells aimed at so far, in a move's notation."""
    aim_note: rx.Field[str] = rx.field("")
    aim_is_full: rx.Field[bool] = rx.field(False)

    _specs: tuple[BoardSpec | None, BoardSpec | None] = (None, None)
    """What the two boards on show were drawn from."""

    @rx.event
    async def show_boards(self, match_id: str, step: int) -> None:
        await self._ask(service(Matches).show_boards, match_id, step)

    @rx.event
    async def aim(self, match_id: str, step: int, cell: str, aimed: bool) -> None:
        await self._ask(service(Matches).prepare, match_id, step, {"cell": cell, "aimed": aimed})

    @rx.event
    async def fire(self, match_id: str, step: int, cell: str) -> None:
        """For a salvo, `cell` names them all."""
        await self._ask(service(Matches).play, match_id, step, cell)

    @rx.event
    def fire_at_own_fleet(self) -> None:
        if self.side_by_side:
            self._refuse(Refusal(f"It is {self.player}’s turn, on the other grid."))
        else:
            self._refuse(Refusal("That is your own fleet. Fire at the enemy waters."))

    def _draw(self, view: MatchView[BattleView]) -> None:
        battle = view.game
        own_before, enemy_before = self._specs
        if not (own_before or enemy_before):
            self._update(fleet=shapes(battle.rules))
        if view.ending:  # the end screen shows the `fresh` board first, so it must be right
            own_before = enemy_before = None
        own, enemy = board_specs(view)
        self._specs = own, enemy
        # A shot changes one board, so the other is not drawn again.
        if not (own and own.looks_like(own_before)):
            data, ships = board_of(own)
            self._update(own=data, own_ships=ships)
        if not (enemy and enemy.looks_like(enemy_before)):
            data, ships = board_of(enemy)
            self._update(enemy=data, enemy_ships=ships)
        if battle.firing.is_salvo:
            self._update(
                salvo=battle.is_salvo,
                aimed=move_at(battle.aim),
                aim_note=f"{len(battle.aim)} of {battle.shots_due} aimed",
                aim_is_full=len(battle.aim) == battle.shots_due,
            )
