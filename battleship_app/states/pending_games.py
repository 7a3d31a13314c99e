"""The banners for games, offers and invites that wait for the player, on every page."""

from typing import Any

import reflex as rx

from battleship_app.presenters.pending_games import PendingGame, banners
from battleship_app.services.container import services
from battleship_app.services.online.pending_games import Pending
from battleship_app.states.page import PageState
from battleship_app.states.server_only import server_only
from battleship_app.states.social import SocialState
from battleship_app.states.watching import watching


class PendingGamesState(PageState):
    calls: rx.Field[list[PendingGame]] = rx.field(default_factory=list)
    account_deleted: rx.Field[bool] = rx.field(False)

    @rx.event
    @server_only
    def load(self) -> Any:
        """Starts the watchers. Listed in on_load, they would start before the page is cleared."""
        if not self.username and self.router.url.query_parameters.get("account") == "deleted":
            self.account_deleted = True
        return [PendingGamesState.watch, *[SocialState.watch] * bool(self.username)]

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        here = self.router.url.path.rstrip("/")
        async with watching(services().pending_games.watch, self._tab()) as changes:
            async for pending in changes:
                if isinstance(pending, Pending):
                    shown = [each for each in banners(pending, not here) if each["url"] != here]
                    async with self:
                        self._update(calls=shown)
