"""Reporting a name or a message, on any page."""

from contextlib import suppress

import reflex as rx

from battleship_app.accounts.reports.reports import Reports, read_target
from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.web.confirmation_state import ConfirmationState
from battleship_app.web.page_state import PageState, server_only

REPORTED = "Thank you. Your report has gone to the site’s host."


class ReportState(PageState):
    reportable: rx.Field[list[dict[str, str]]] = rx.field(default_factory=list)
    """The players of a game that is watched or reviewed."""

    @rx.event(background=True)
    @server_only
    async def load_players(self, match_id: str) -> None:
        with suppress(Refusal):  # the page's own watcher says why
            found = await service(Reports).players_in(self._tab(), match_id)
            async with self:
                self._update(reportable=[each._asdict() for each in found])

    @rx.event
    async def send_report(self, form: dict[str, str]) -> None:
        with self._refusing():
            await service(Reports).send(self._tab(), *read_target(form), form.get("note", ""))
            (await self.get_state(ConfirmationState))._confirm(REPORTED)
