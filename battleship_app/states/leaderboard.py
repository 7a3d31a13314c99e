"""The best established players on each ladder, and the viewer's own place."""

from typing import TypedDict

import reflex as rx

from battleship_app.presenters import game_terms
from battleship_app.presenters.catalogue import LADDERS
from battleship_app.presenters.public_profile import ProfileData, profile_data
from battleship_app.services.container import services
from battleship_app.services.online.standings import Ladder
from battleship_app.states.page import PageState
from battleship_app.storage.ratings import Standing


class RankingRow(TypedDict):
    place: str
    face: ProfileData
    rating: str
    games: int
    own: bool


class Ranking(TypedDict):
    title: str
    rungs: list[RankingRow]
    own_place: str


class LeaderboardState(PageState):
    rankings: rx.Field[list[Ranking]] = rx.field(default_factory=list)

    @rx.event
    async def load(self) -> None:
        await self.clear()
        with self._refusing():
            ladders = await services().standings.leaderboard(self._tab(), LADDERS)
            self.rankings = [self._ranking(LADDERS[name], each) for name, each in ladders.items()]

    def _ranking(self, title: str, ladder: Ladder) -> Ranking:
        leaders, own = ladder
        below = [own] if own and own.place and own not in leaders else []
        rungs = [
            RankingRow(
                place=f"{each.place:,}",
                face=profile_data(each.portrait, self._server()),
                rating=game_terms.rating_text(each.rating),
                games=each.games,
                own=each == own,
            )
            for each in (*leaders, *below)
        ]
        return Ranking(title=title, rungs=rungs, own_place=_own_place(own) if self.username else "")


def _own_place(own: Standing | None) -> str:
    if own is None:
        return "You have played no rated game here yet."
    rating, games = game_terms.rating_text(own.rating), game_terms.rated_games(own.games)
    if own.place:
        return f"You are #{own.place:,}, with {rating} after {games}."
    return f"You are not ranked yet: {rating} after {games}."
