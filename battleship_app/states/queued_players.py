"""The list of waiting players, in the lobby and on the queue's page."""

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.presenters.queued_players import QueuedRow, queued_row
from battleship_app.services.online.queued_players import QueuedPlayers
from battleship_app.services.runtime.runtime import service
from battleship_app.states.page import PageState, server_only, watching


class QueuedPlayersState(PageState):
    queued_players: rx.Field[list[QueuedRow]] = rx.field(default_factory=list)

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        async with watching(service(QueuedPlayers).watch, self._tab()) as lists:
            async for players in lists:
                if not isinstance(players, Refusal):  # the page's own watcher shows the cause
                    rows = [queued_row(each, self._server()) for each in players]
                    async with self:
                        self._update(queued_players=rows)
