"""A rating, and its change, as text."""

from battleship_app.games.records import Rating
from battleship_app.services.online.ratings import is_provisional


def rating_text(rating: Rating) -> str:
    return f"{rating.points:.0f}{'?' * is_provisional(rating)}"


def rated_games(games: int) -> str:
    return f"{games:,} rated {'game' if games == 1 else 'games'}"


def rating_change(before: Rating | None, after: Rating | None) -> str:
    return f"{round(after.points) - round(before.points):+}" if before and after else ""


def was_left_unrated(before: Rating | None, after: Rating | None) -> bool:
    """Of a finished game: whether it began as a rated one, and changed no rating."""
    return bool(before and not after)
