"""The sidebar of an online game: the two players' cards, and their chat."""

from typing import TypedDict

from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.presenters.messages import Message
from battleship_app.presenters.ratings import rating_change, rating_text
from battleship_app.services.online.game_chat import ChatView
from battleship_app.storage.public_profile import ProfileData, no_profile, profile_data


class PlayerCard(TypedDict):
    seat: int
    name: str
    own: bool
    rating: str
    change: str


def player_card(view: MatchView, seat: Seat) -> PlayerCard:
    before, after = view.ratings[seat.index]
    return PlayerCard(
        seat=int(seat),
        name=view.name_of(seat),
        own=seat is view.own_seat,
        rating=rating_text(after or before) if before else "",
        change=rating_change(before, after),
    )


def chat_messages(chat: ChatView) -> list[Message]:
    return [Message(**vars(line), at=0) for line in chat.chat]


def profiles(chat: ChatView, server: str) -> list[ProfileData]:
    """One for each seat; a guest's is blank."""
    return [profile_data(each, server) if each else no_profile() for each in chat.profiles]
