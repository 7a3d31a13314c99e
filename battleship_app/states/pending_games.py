"""What is waiting for the player online, on every page."""

from typing import Any, TypedDict

import reflex as rx

from battleship_app.presenters.urls import game_url, invite_url
from battleship_app.services.container import services
from battleship_app.services.online.pending_games import Pending
from battleship_app.states.page import PageState
from battleship_app.states.social import SocialState
from battleship_app.states.watching import watching


class PendingGame(TypedDict):
    text: str
    action: str
    url: str


class PendingGamesState(PageState):
    calls: rx.Field[list[PendingGame]] = rx.field(default_factory=list)

    @rx.event
    def load(self) -> Any:
        """A watcher listed in on_load would start at once, before the page had been cleared."""
        return [PendingGamesState.watch, *[SocialState.watch] * bool(self.username)]

    @rx.event(background=True)
    async def watch(self) -> None:
        here = self.router.url.path.rstrip("/")
        async with watching(services().pending_games.watch, self._tab()) as changes:
            async for pending in changes:
                if isinstance(pending, Pending):
                    calls = [call for call in _calls(pending, not here) if call["url"] != here]
                    async with self:
                        self._update(calls=calls)


def _calls(pending: Pending, in_lobby: bool) -> list[PendingGame]:
    calls = [
        PendingGame(
            text=f"{opponent} offers a rematch", action="See the offer", url=game_url(match_id)
        )
        if is_offer
        else PendingGame(
            text=f"Your game against {opponent} is on", action="Resume", url=game_url(match_id)
        )
        for match_id, opponent, is_offer in pending.matches
    ]
    for code in pending.invite_codes if in_lobby else ():
        calls.append(
            PendingGame(text="Your invite is open", action="See the link", url=invite_url(code))
        )
    return calls
