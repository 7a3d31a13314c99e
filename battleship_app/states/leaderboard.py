"""The best ranked players on each ladder, and the viewer's own place."""

import reflex as rx

from battleship_app.presenters.catalogue import LADDERS
from battleship_app.presenters.leaderboard import Ranking, ranking
from battleship_app.services.container import services
from battleship_app.states.page import PageState
from battleship_app.states.server_only import server_only


class LeaderboardState(PageState):
    rankings: rx.Field[list[Ranking]] = rx.field(default_factory=list)

    @rx.event
    @server_only
    async def load(self) -> None:
        await self.clear()
        with self._refusing():
            ladders = await services().standings.leaderboard(self._tab(), LADDERS)
            self.rankings = [
                ranking(LADDERS[name], ladder, self._server(), signed_in=bool(self.username))
                for name, ladder in ladders.items()
            ]
