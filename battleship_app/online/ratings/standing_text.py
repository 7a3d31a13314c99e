"""The text of a rating, of a player's page and of the leaderboard."""

from typing import TypedDict

from battleship_app.accounts.profile_queries import ProfileData, profile_data
from battleship_app.games.records import Rating
from battleship_app.online.ratings.rating_queries import Standing
from battleship_app.online.ratings.ratings import GAMES_TO_BE_RANKED, UNRATED, is_provisional
from battleship_app.online.ratings.standing_queries import PastGame
from battleship_app.online.ratings.standings import Ladder, PlayerPage
from battleship_app.play.wording import game_terms
from battleship_app.play.wording.catalogue import LADDERS
from battleship_app.play.wording.end_text import rating_change
from battleship_app.play.wording.game_text import was_left_unrated
from battleship_app.web.plots import Plot, no_plot, plot
from battleship_app.web.urls import player_url, review_url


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


class RankingRow(TypedDict):
    place: str
    profile: ProfileData
    rating: str
    games: int
    own: bool


class Ranking(TypedDict):
    title: str
    rows: list[RankingRow]
    own_place: str


def rating_text(rating: Rating) -> str:
    mark = "?" if is_provisional(rating) else ""
    return f"{rating.points:.0f}{mark}"


def rated_games(games: int) -> str:
    return f"{games:,} rated {'game' if games == 1 else 'games'}"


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


def ladder_cards(player: PlayerPage) -> list[LadderCard]:
    """One for each ladder that they have played in. A newcomer has only the first ladder's."""
    played = [ladder for ladder in LADDERS if ladder in player.ratings]
    return [_ladder_card(player, ladder) for ladder in played or list(LADDERS)[:1]]


def _ladder_card(player: PlayerPage, ladder: str) -> LadderCard:
    rating, games = player.ratings.get(ladder, (UNRATED, 0))
    chart = no_plot()
    if course := player.course.get(ladder):
        ends = [at.timestamp() for at, _ in (course[0], course[-1])]
        chart = plot([[points for _, points in course]], ends, 25, "{:.0f}")
    to_go = GAMES_TO_BE_RANKED - games
    note = rated_games(games)
    if to_go > 0:
        note += f", {to_go} more to be ranked"
    elif is_provisional(rating):
        note += ", provisional"
    return LadderCard(
        title=LADDERS[ladder],
        rating=rating_text(rating),
        note=note,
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


def ranking(title: str, ladder: Ladder, server: str, *, signed_in: bool) -> Ranking:
    """The leaders, and under them the viewer if they are ranked lower."""
    leaders, own = ladder
    below = [own] if own and own.place and own not in leaders else []
    rows = [
        RankingRow(
            place=f"{each.place:,}",
            profile=profile_data(each.profile, server),
            rating=rating_text(each.rating),
            games=each.games,
            own=each == own,
        )
        for each in (*leaders, *below)
    ]
    return Ranking(title=title, rows=rows, own_place=_own_place(own) if signed_in else "")


def _own_place(own: Standing | None) -> str:
    if own is None:
        return f"You are not ranked yet: {rated_games(GAMES_TO_BE_RANKED)} to go."
    rating, games = rating_text(own.rating), rated_games(own.games)
    if own.place:
        return f"You are #{own.place:,}, with {rating} after {games}."
    return (
        f"You are not ranked yet: {rating} after {games}. {GAMES_TO_BE_RANKED - own.games} to go."
    )
