"""A game's change of rating, as text."""

from battleship_app.games.records import Rating


def rating_change(before: Rating | None, after: Rating | None) -> str:
    return f"{round(after.points) - round(before.points):+}" if before and after else ""


def was_left_unrated(before: Rating | None, after: Rating | None) -> bool:
    """Of a finished game: whether it began as a rated one, and changed no rating."""
    return bool(before and not after)
