"""The server's word on the fleet that is being drawn."""

import reflex as rx

from battleship_app.games.battleship.errors import UnknownRules
from battleship_app.presenters.battleship.fleet_editor import FleetCheck, drawn_options, playable
from battleship_app.services.play.matches import Stale
from battleship_app.services.play.new_match import SetUps
from battleship_app.services.runtime.runtime import runtime, service
from battleship_app.states.page import PageState


class FleetEditorState(PageState):
    fleet_check: rx.Field[FleetCheck] = rx.field(default_factory=FleetCheck)

    @rx.event
    async def check_fleet(self, size: str, fleet: str, touching: bool) -> None:
        with self._refusing():
            if self.router.url.path.rstrip("/") not in ("", "/contest/new"):
                raise Stale
            tab, options = self._tab(), drawn_options(size, fleet, touching)
            runtime().limits.layouts.spend(tab.person_id)
            try:
                checked = await service(SetUps).check(tab, "battleship", options)
            except UnknownRules as refusal:
                self.fleet_check = FleetCheck(is_playable=False, words=str(refusal))
            else:
                self.fleet_check = playable(checked)
