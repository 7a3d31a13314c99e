"""Lines of text in which some words stand out."""

from typing import TypedDict

from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat


class Phrase(TypedDict):
    text: str
    tone: str
    """A move's result for the word that tells it, `name` for a player's, or nothing."""


Line = list[Phrase]


def plain(text: str) -> Phrase:
    return Phrase(text=text, tone="")


def called(view: MatchView, seat: Seat) -> str:
    return "You" if seat is view.own_seat else view.name_of(seat)


def whose(view: MatchView, seat: Seat) -> str:
    return "Your" if seat is view.own_seat else f"{view.name_of(seat)}’s"
