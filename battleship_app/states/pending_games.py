"""The banners for games, offers and invites that wait for the player, on every page."""

from typing import Any

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.presenters.pending_games import PendingGame, banners
from battleship_app.presenters.urls import game_url
from battleship_app.services.online.pending_games import Pending, PendingGames
from battleship_app.services.online.queue import Queue
from battleship_app.services.online.seating import Seating
from battleship_app.services.runtime.runtime import service
from battleship_app.states.page import PageState, server_only, watching
from battleship_app.states.social import SocialState
from battleship_app.states.transfer import TransferState


class PendingGamesState(PageState):
    banners: rx.Field[list[PendingGame]] = rx.field(default_factory=list)
    opponents_there: rx.Field[int] = rx.field(0)
    """How many opponents are waiting at a game that this page does not show."""
    keeps_place: rx.Field[bool] = rx.field(False)
    account_deleted: rx.Field[bool] = rx.field(False)

    @rx.event
    @server_only
    def load(self) -> Any:
        """Starts the watchers. Listed in on_load, they would start before the page is cleared."""
        if not self.username and self.router.url.query_parameters.get("account") == "deleted":
            self.account_deleted = True
        if self.username:
            return [PendingGamesState.watch, SocialState.watch, TransferState.load]
        return PendingGamesState.watch

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        here = self.router.url.path.rstrip("/")
        async with watching(service(PendingGames).watch, self._tab()) as changes:
            async for pending in changes:
                if isinstance(pending, Pending):
                    every = banners(pending, not here, in_game=here.startswith("/game/"))
                    async with self:
                        self._update(
                            banners=[each for each in every if each["url"] != here],
                            opponents_there=sum(
                                game_url(each) != here for each in pending.with_opponent_there
                            ),
                            keeps_place=bool(pending.kept_queues),
                        )

    @rx.event
    async def cancel_unseated(self, match_id: str) -> None:
        with self._refusing():
            await service(Seating).cancel(self._tab(), match_id)

    @rx.event
    async def give_up_place(self) -> None:
        with self._refusing():
            if not self.keeps_place:
                raise Refusal("You have no place in a queue.")
            await service(Queue).remove(self._tab().member)
