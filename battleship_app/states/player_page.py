"""A player's public page."""

from typing import TypedDict
from urllib.parse import unquote

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.presenters import game_terms
from battleship_app.presenters.catalogue import LADDERS
from battleship_app.presenters.plots import Plot, no_plot, plot
from battleship_app.presenters.public_profile import ProfileData, no_profile, profile_data
from battleship_app.presenters.urls import player_url, review_url
from battleship_app.services.container import services
from battleship_app.services.online.ratings import UNRATED, is_provisional
from battleship_app.services.online.standings import PlayerPage
from battleship_app.states.page import PageState
from battleship_app.storage.standings import PastGame


class LadderCard(TypedDict):
    title: str
    rating: str
    note: str
    plot: Plot


class GameLine(TypedDict):
    review_url: str
    outcome: str
    opponent: str
    opponent_url: str
    terms: str
    change: str
    at: float


class Pager(TypedDict):
    text: str
    newer: str
    older: str


class PlayerPageState(PageState):
    subject: rx.Field[ProfileData] = rx.field(default_factory=no_profile)
    tie: rx.Field[str] = rx.field("")
    """In words, if the viewer has one to them."""
    no_record: rx.Field[str] = rx.field("")
    totals: rx.Field[list[list[str]]] = rx.field(default_factory=list)
    ladders: rx.Field[list[LadderCard]] = rx.field(default_factory=list)
    past_games: rx.Field[list[GameLine]] = rx.field(default_factory=list)
    pager: rx.Field[Pager] = rx.field(default_factory=lambda: Pager(text="", newer="", older=""))

    @rx.event
    async def load(self) -> None:
        await self.clear()
        name = unquote(self._last_path_part()).replace("\0", "")
        page = self.router.url.query_parameters.get("page", "").strip()[:9]
        try:
            self._show(
                await services().standings.player_page(
                    self._tab(), name, int(page) if page.isdecimal() else 1
                )
            )
        except Refusal as refusal:
            self.no_record = str(refusal)

    @rx.event
    async def befriend(self) -> None:
        with self._refusing():
            await services().friends.ask(self._tab(), self.subject["id"])
            self.tie = "Friend request sent"

    def _show(self, record: PlayerPage) -> None:
        name, page = record.portrait.username, record.page
        games, wins, draws, hits, shots = record.totals
        self._update(
            subject=profile_data(record.portrait, self._server()),
            tie="Your friend" if record.is_friend else "",
            totals=[
                ["Wins", str(wins)],
                ["Losses", str(games - wins - draws)],
                ["Draws", str(draws)],
                ["Accuracy", f"{hits / shots:.0%}" if shots else "–"],
            ],
            ladders=[_ladder(record, ladder) for ladder in LADDERS],
            past_games=list(map(_game, record.games)),
            pager=Pager(
                text=f"Page {page} of {record.pages}" if record.pages > 1 else "",
                newer=player_url(name, page - 1) if page > 1 else "",
                older=player_url(name, page + 1) if page < record.pages else "",
            ),
        )


def _ladder(record: PlayerPage, ladder: str) -> LadderCard:
    rating, games = record.ratings.get(ladder, (UNRATED, 0))
    chart = no_plot()
    if course := record.course.get(ladder):
        ends = [f"{at.day} {at:%b %Y}" for at, _ in (course[0], course[-1])]
        chart = plot([[points for _, points in course]], ends, 25, "{:.0f}")
    return LadderCard(
        title=LADDERS[ladder],
        rating=game_terms.rating_text(rating),
        note=game_terms.rated_games(games) + ", provisional" * is_provisional(rating),
        plot=chart,
    )


def _game(game: PastGame) -> GameLine:
    return GameLine(
        review_url=review_url(game.match_id),
        outcome="Draw" if game.won is None else "Won" if game.won else "Lost",
        opponent=game.opponent,
        opponent_url=player_url(game.opponent) if game.opponent_has_page else "",
        terms=game_terms.terms(game.kind, game.options),
        change=game_terms.rating_change(*game.ratings) or "unrated",
        at=game.played_at.timestamp(),
    )
