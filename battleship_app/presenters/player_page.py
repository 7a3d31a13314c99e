"""A player's public page: totals, ratings and past games."""

from typing import TypedDict

from battleship_app.presenters import game_terms
from battleship_app.presenters.catalogue import LADDERS
from battleship_app.presenters.plots import Plot, no_plot, plot
from battleship_app.presenters.ratings import (
    rated_games,
    rating_change,
    rating_text,
    was_left_unrated,
)
from battleship_app.presenters.urls import player_url, review_url
from battleship_app.services.online.ratings import GAMES_TO_BE_RANKED, UNRATED, is_provisional
from battleship_app.services.online.standings import PlayerPage
from battleship_app.services.social.friends import Tie
from battleship_app.storage.standings import PastGame

TIES = {
    Tie.STRANGER: "",
    Tie.ASKED: "Friend request sent",
    Tie.ASKING: "Wants to be friends",
    Tie.FRIEND: "Your friend",
    Tie.BLOCKED: "You have blocked this player",
}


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
    opponent_id: str
    terms: str
    change: str
    at: float


class Pager(TypedDict):
    text: str
    newer: str
    older: str


def totals(player: PlayerPage) -> list[list[str]]:
    games, wins, draws, hits, shots = player.totals
    return [
        ["Wins", str(wins)],
        ["Losses", str(games - wins - draws)],
        ["Draws", str(draws)],
        ["Accuracy", f"{hits / shots:.0%}" if shots else "–"],
    ]


def pager(player: PlayerPage) -> Pager:
    name, page = player.profile.username, player.page
    return Pager(
        text=f"Page {page} of {player.pages}" if player.pages > 1 else "",
        newer=player_url(name, page - 1) if page > 1 else "",
        older=player_url(name, page + 1) if page < player.pages else "",
    )


def ladder_card(player: PlayerPage, ladder: str) -> LadderCard:
    rating, games = player.ratings.get(ladder, (UNRATED, 0))
    chart = no_plot()
    if course := player.course.get(ladder):
        ends = [at.timestamp() for at, _ in (course[0], course[-1])]
        chart = plot([[points for _, points in course]], ends, 25, "{:.0f}")
    to_go = GAMES_TO_BE_RANKED - games
    remark = (
        f", {to_go} more to be ranked" if to_go > 0 else ", provisional" * is_provisional(rating)
    )
    return LadderCard(
        title=LADDERS[ladder],
        rating=rating_text(rating),
        note=rated_games(games) + remark,
        plot=chart,
    )


def game_line(game: PastGame) -> GameLine:
    unrated = "unrated: given up early" if was_left_unrated(*game.ratings) else "unrated"
    return GameLine(
        review_url=review_url(game.match_id),
        outcome="Draw" if game.won is None else "Won" if game.won else "Lost",
        opponent=game.opponent,
        opponent_url=player_url(game.opponent) if game.opponent_has_page else "",
        opponent_id=game.opponent_id,
        terms=game_terms.terms(game.kind, game.options),
        change=rating_change(*game.ratings) or unrated,
        at=game.played_at.timestamp(),
    )
