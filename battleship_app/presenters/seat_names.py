"""What a screen calls each seat: “You”, or the player's name."""

from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat


def called(view: MatchView, seat: Seat) -> str:
    return "You" if seat is view.own_seat else view.name_of(seat)


def whose(view: MatchView, seat: Seat) -> str:
    return "Your" if seat is view.own_seat else f"{view.name_of(seat)}’s"


def learners(view: MatchView) -> list[Seat]:
    """The seats whose mistakes a review is about: the viewer's, or else every person's."""
    return [view.own_seat] if view.own_seat else list(view.people_seats)
