"""The best ranked players on each ladder, and the viewer's own place."""

from typing import Any

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.presenters.catalogue import LADDERS
from battleship_app.presenters.leaderboard import Ranking, ranking
from battleship_app.services.online.standings import Standings
from battleship_app.services.public_names import MembersOnly
from battleship_app.services.runtime.runtime import service
from battleship_app.states.page import PageState, server_only


class LeaderboardState(PageState):
    rankings: rx.Field[list[Ranking]] = rx.field(default_factory=list)

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        try:
            ladders = await service(Standings).leaderboard(self._tab(), LADDERS)
        except MembersOnly:
            return rx.redirect(self.login_url, replace=True)
        except Refusal as refusal:
            return self._refuse(refusal)
        self.rankings = [
            ranking(LADDERS[name], ladder, self._server(), signed_in=bool(self.username))
            for name, ladder in ladders.items()
        ]
        return None
