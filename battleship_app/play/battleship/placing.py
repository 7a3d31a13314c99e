"""Placing a fleet by hand, from the dock. The browser previews, and sends only each drop."""

from typing import ClassVar

import reflex as rx
from reflex.event import passthrough_event_spec

from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.match import Phase
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Json
from battleship_app.play.battleship.board import board, silhouette
from battleship_app.play.battleship.ship_data import DockedShip, ShipData, berths, docked_ship
from battleship_app.play.battleship.turn_state import TurnState
from battleship_app.play.game_state import SEEN, GameState
from battleship_app.play.match.matches import Matches
from battleship_app.web.components.controls import actions, button
from battleship_app.web.components.scripts import Scripted, from_hook
from battleship_app.web.components.text import text

_SCRIPT = "$/public/scripts/placer.js"
_HELD_SHIP = from_hook("heldShip", _SCRIPT).to(int)
_HELD_HEADING = from_hook("heldHeading", _SCRIPT).to(int)
_SHIP_TO_TURN = from_hook("shipToTurn", _SCRIPT).to(str)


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
            self._before_random = tuple(before)
            self.can_undo = True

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


class _Placer(Scripted):
    """A grid's overlay. It previews the ship in hand, and reports where it is dropped."""

    library = _SCRIPT
    tag = "Placer"

    ships: rx.Var[list[DockedShip]]
    size: rx.Var[int]
    touching: rx.Var[bool]
    on_place: rx.EventHandler[passthrough_event_spec(int, int, str)]


def placing() -> rx.Component:
    placer = _Placer.create(
        ships=PlacingState.dock,
        size=TurnState.own.cells.length(),
        touching=PlacingState.touching,
        on_place=PlacingState.place_ship(*SEEN).temporal,
    )
    return rx.el.div(
        board(
            TurnState.own, TurnState.own_ships, TurnState.fleet, "own", armed=True, overlay=placer
        ),
        _dock(),
        class_name="boards placing",
        data_layout="card",
    )


def _dock() -> rx.Component:
    return rx.el.section(
        rx.el.h2("Your ships"),
        rx.el.div(rx.foreach(PlacingState.dock, _ship), class_name="dock-ships"),
        rx.el.p(
            rx.el.span(
                "Click the grid to put down the ship in hand, or drag it there. "
                "Click a placed ship to pick it up, and again to turn it. ",
                rx.el.span(
                    "By keyboard: arrows, Enter, and R to turn.", class_name="keyboard-help"
                ),
                class_name="for-mouse",
            ),
            rx.el.span(
                "Tap the grid to put the ship down. "
                "Tap a placed ship to pick it up, and again to turn it.",
                class_name="for-touch",
            ),
        ),
        actions(
            button("Turn", data_turns=_SHIP_TO_TURN, aria_keyshortcuts="R"),
            button("Place randomly", on_click=PlacingState.place_randomly(*SEEN).temporal),
            button(
                "Undo",
                disabled=~PlacingState.can_undo,
                title="Takes back “Place randomly”",
                on_click=PlacingState.undo_random(*SEEN).temporal,
            ),
            button(
                "Ready",
                kind="primary",
                disabled=~PlacingState.all_placed,
                on_click=PlacingState.finish_placing(*SEEN).temporal,
            ),
        ),
        class_name="card dock",
    )


def _ship(ship: rx.vars.ObjectVar[DockedShip], number: rx.Var[int]) -> rx.Component:
    held = number == _HELD_SHIP
    return rx.el.button(
        silhouette(ship.shape.to(ShipData), with_art=True),
        text(ship.shape.to(ShipData).name, class_name="dock-name"),
        text(rx.cond(ship.corner, ", placed", ", not placed"), class_name="visually-hidden"),
        type="button",
        class_name=rx.cond(ship.corner, "is-placed", ""),
        style={"--turns": rx.cond(held, _HELD_HEADING, 0)},
        aria_pressed=held,
        data_ship=number,
    )
