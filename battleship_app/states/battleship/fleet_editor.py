"""The server's word on the fleet that is being drawn."""

import asyncio

import reflex as rx

from battleship_app.presenters.battleship.fleet_editor import FleetCheck, fleet_check
from battleship_app.services.container import services
from battleship_app.services.play.matches import Stale
from battleship_app.states.page import PageState


class FleetEditorState(PageState):
    fleet_check: rx.Field[FleetCheck] = rx.field(default_factory=FleetCheck)

    @rx.event
    async def check_fleet(self, size: str, fleet: str, touching: bool) -> None:
        with self._refusing():
            if self.router.url.path.rstrip("/") not in ("", "/contest/new"):
                raise Stale
            await services().limits.layouts.spend(self._tab().person_id)
            self.fleet_check = await asyncio.to_thread(fleet_check, size, fleet, touching)
