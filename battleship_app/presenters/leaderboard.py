"""The leaderboard's tables, and the viewer's own place."""

from typing import TypedDict

from battleship_app.presenters.ratings import rated_games, rating_text
from battleship_app.services.online.ratings import GAMES_TO_BE_RANKED
from battleship_app.services.online.standings import Ladder
from battleship_app.storage.public_profile import ProfileData, profile_data
from battleship_app.storage.ratings import Standing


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
