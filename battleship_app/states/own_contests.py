"""The lobby's list of the contests that this browser has made or joined."""

from typing import Any

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.presenters.contests.own_contests import ContestEntry, contest_entry
from battleship_app.presenters.urls import contest_url, game_url
from battleship_app.services.contests.entrants import Entrants
from battleship_app.services.contests.own_contests import OwnContests
from battleship_app.services.runtime.runtime import service
from battleship_app.states.page import PageState, server_only, watching


class OwnContestsState(PageState):
    own_contests: rx.Field[list[ContestEntry]] = rx.field(default_factory=list)

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        async with watching(service(OwnContests).watch, self._tab()) as listings:
            async for listing in listings:
                if not isinstance(listing, Refusal):  # the lobby's own watcher says why
                    async with self:
                        self._update(own_contests=list(map(contest_entry, listing)))

    @rx.event
    async def play_contest(self, code: str) -> Any:
        """From any page: to the player's next fleet, or with none, to the table."""
        with self._refusing():
            match_id = await service(Entrants).next_hunt(self._tab(), code)
            return rx.redirect(game_url(match_id) if match_id else contest_url(code))
