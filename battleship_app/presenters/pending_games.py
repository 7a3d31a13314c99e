"""The banner for each game, rematch offer or invite that waits for a player."""

from typing import TypedDict

from battleship_app.presenters.urls import game_url, invite_url
from battleship_app.services.online.pending_games import Pending


class PendingGame(TypedDict):
    text: str
    action: str
    url: str
    opponent: str


def banners(pending: Pending, in_lobby: bool) -> list[PendingGame]:
    found = [
        PendingGame(
            text=f"{opponent} offers a rematch",
            action="See the offer",
            url=game_url(match_id),
            opponent=opponent,
        )
        if is_offer
        else PendingGame(
            text=f"Your game against {opponent} is on",
            action="Resume",
            url=game_url(match_id),
            opponent=opponent,
        )
        for match_id, opponent, is_offer in pending.matches
    ]
    for code in pending.invite_codes if in_lobby else ():
        found.append(
            PendingGame(
                text="Your invite is open", action="See the link", url=invite_url(code), opponent=""
            )
        )
    return found
