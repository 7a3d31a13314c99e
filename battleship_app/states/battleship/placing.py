"""Placing a fleet by hand. The browser previews; only a drop comes here."""

from typing import ClassVar, TypedDict

import reflex as rx

from battleship_app.games.battleship.ships import Ship
from battleship_app.games.battleship.view import BattleView
from battleship_app.games.match import Phase
from battleship_app.games.match_view import MatchView
from battleship_app.presenters.battleship.boards import ShipData, ship_data
from battleship_app.services.container import services
from battleship_app.states.game import GameState


class Heading(TypedDict):
    keel: str
    cells: list[list[int]]


class DockedShip(TypedDict):
    shape: ShipData
    headings: list[Heading]
    heading: int
    corner: list[int]
    """Its row and column on the grid; empty until it is placed."""


class PlacingState(GameState):
    drawn_for: ClassVar[str] = "battleship"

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

    def _draw(self, view: MatchView) -> None:
        battle: BattleView = view.game
        if view.phase is Phase.PLACING:
            self._update(
                dock=list(map(_docked, battle.rules.ships, battle.draft)),
                touching=battle.rules.touching,
                all_placed=all(battle.draft),
            )
        else:
            self._update(dock=[])


def _docked(ship: Ship, placed: Ship | None) -> DockedShip:
    headings = ship.headings()
    return DockedShip(
        shape=ship_data(ship, False),
        headings=[
            Heading(keel=ship_data(each, False)["keel"], cells=sorted(map(list, each.cells)))
            for each in headings
        ],
        heading=[each.moved(*placed.corner) for each in headings].index(placed) if placed else 0,
        corner=list(placed.corner) if placed else [],
    )
