"""The lobby: start a game, or go back to one."""

import json
from typing import Any

import reflex as rx

from battleship_app.errors import Refusal
from battleship_app.games.catalogue import KINDS
from battleship_app.pages.contests.lobby import OwnContestsState
from battleship_app.pages.queue import QueuedPlayersState
from battleship_app.presenters.choices import Reach
from battleship_app.presenters.game_terms import local_terms
from battleship_app.presenters.lobby import GameEntry, game_entry
from battleship_app.presenters.plans import BUTTON, plan_from, preselected, stored_form
from battleship_app.presenters.urls import game_url, invite_url, queue_url
from battleship_app.reflex_compat.page_reload import current_reload
from battleship_app.services.online.invites import Invites
from battleship_app.services.play.match_watch import MatchWatch
from battleship_app.services.play.matches import Matches, Stale
from battleship_app.services.runtime.runtime import service
from battleship_app.states import storage_keys
from battleship_app.states.admin import AdminState
from battleship_app.states.page import PageState, server_only, watching


class LobbyState(PageState):
    ready: rx.Field[bool] = rx.field(False)
    chosen: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    chosen_for: rx.Field[dict[str, dict[str, str]]] = rx.field(default_factory=dict)
    """The same for each game, since the browser switches between them by itself."""
    games: rx.Field[list[GameEntry]] = rx.field(default_factory=list)
    finished: rx.Field[list[GameEntry]] = rx.field(default_factory=list)

    last_set_up: str = rx.LocalStorage("", name=storage_keys.LAST_SET_UP)
    """The form that started this browser's last local game, as JSON."""
    last_terms: rx.Field[str] = rx.field("")
    last_names: rx.Field[list[str]] = rx.field(default_factory=list)

    _going_to: str = ""

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        query = self.router.url.query_parameters
        self.chosen = preselected(query)
        self.chosen_for = {kind: preselected({**query, "game": kind}) for kind in KINDS}
        if form := stored_form(self.last_set_up):
            plan = plan_from(form)
            self._update(last_terms=local_terms(plan), last_names=list(plan.player_names))
        # After a reconnect, the list of finished games may be open.
        return [
            LobbyState.watch,
            OwnContestsState.watch,
            QueuedPlayersState.watch,
            *[AdminState.watch_report_count] * bool(self.username),
            *[LobbyState.load_finished] * bool(current_reload()),
        ]

    @rx.event
    @server_only
    async def load_finished(self) -> None:
        with self._refusing():
            games = await service(MatchWatch).finished(self._tab())
            self.finished = [game_entry(game) for game in games if game.view]

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        """List this browser's unfinished games, until the tab leaves the lobby."""
        async with watching(service(MatchWatch).watch_lobby, self._tab()) as listings:
            async for games in listings:
                async with self:
                    self._update(ready=True)
                    if isinstance(games, Refusal):
                        self._refuse(games)
                    else:
                        self._update(games=list(map(game_entry, games)))

    @rx.event
    async def list_finished(self) -> None:
        if self.ready:
            await self.load_finished()
        else:
            self._refuse(Stale())

    @rx.event
    async def start_game(self, form: dict[str, str]) -> Any:
        return await self._start(form)

    @rx.event
    async def play_again(self) -> Any:
        if form := stored_form(self.last_set_up):
            return await self._start(form)
        return self._refuse(Refusal("There is no earlier game to repeat. Press “Start game”."))

    @rx.event
    async def delete_game(self, match_id: str, step: int) -> None:
        with self._refusing():
            self._require_lobby()
            await service(Matches).reset(self._tab(), match_id, step)

    async def _start(self, form: dict[str, str]) -> Any:
        try:
            self._require_lobby()
            if not self._going_to:  # a second click leads to the same game
                self._going_to = await self._begin(form)
        except Refusal as refusal:
            return self._refuse(refusal)
        return rx.redirect(self._going_to)

    async def _begin(self, form: dict[str, str]) -> str:
        """Does what the form's button asks for, and returns the address to go to."""
        plan = plan_from(form)
        match form.get(BUTTON):
            case "online":
                return queue_url(preselected(form, Reach.QUEUE))
            case "invite":
                return invite_url(await service(Invites).create(self._tab(invite_url), plan))
            case _:
                view = await service(Matches).start(self._tab(game_url), plan)
                self.last_set_up = json.dumps(form | {"name": ""})
                return game_url(view.match_id)

    def _remember_screen(self, side_by_side: bool) -> None:
        """So that *Play again* follows a switch in mid-game."""
        if (form := stored_form(self.last_set_up)) and "screen" in form:
            screen = "together" if side_by_side else "handover"
            self.last_set_up = json.dumps(form | {"screen": screen})

    def _require_lobby(self) -> None:
        if not self.ready:
            raise Stale
