"""The lobby: start a game, or go back to one."""

import json
from functools import partial
from typing import Any

import reflex as rx

from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.games.catalogue import KINDS
from battleship_app.play import extras
from battleship_app.play.match.match_watch import MatchWatch, SavedGames
from battleship_app.play.match.matches import Matches, Stale
from battleship_app.play.wording.game_terms import local_terms
from battleship_app.play.wording.lobby_text import GameEntry, game_entry, open_games, result_entry
from battleship_app.play.wording.plans import plan_from, preselected, stored_form
from battleship_app.web import storage_keys
from battleship_app.web.page_state import PageState, server_only
from battleship_app.web.reflex_compat.page_reload import current_reload
from battleship_app.web.urls import game_url


class LobbyState(PageState):
    ready: rx.Field[bool] = rx.field(False)
    chosen: rx.Field[dict[str, str]] = rx.field(default_factory=dict)
    """The form's choices as the address gives them. The browser keeps later changes."""
    chosen_for: rx.Field[dict[str, dict[str, str]]] = rx.field(default_factory=dict)
    """The same for each game, since the browser switches between them by itself."""
    games: rx.Field[list[GameEntry]] = rx.field(default_factory=list)
    just_ended: rx.Field[list[GameEntry]] = rx.field(default_factory=list)
    has_finished: rx.Field[bool] = rx.field(False)
    finished: rx.Field[list[GameEntry]] = rx.field(default_factory=list)

    last_set_up: str = rx.LocalStorage("", name=storage_keys.LAST_SET_UP)
    """The form that started this browser's last local game, as JSON."""
    last_terms: rx.Field[str] = rx.field("")
    last_names: rx.Field[list[str]] = rx.field(default_factory=list)

    _going_to: str = ""
    """Where the first click on a start button led, so that a second starts no other game."""

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        query = self._address().query
        self.chosen = preselected(query)
        self.chosen_for = {kind: preselected({**query, "game": kind}) for kind in KINDS}
        if form := stored_form(self.last_set_up):
            plan = plan_from(form)
            self._update(last_terms=local_terms(plan), last_names=list(plan.player_names))
        events = [LobbyState.watch, *extras.LOBBY_WATCHERS]
        if self.username:
            events += extras.LOGGED_IN_LOBBY_WATCHERS
        if current_reload():  # after a reconnect, the list of finished games may be open
            events.append(LobbyState.load_finished)
        return events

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
        listings = partial(service(MatchWatch).watch_lobby, self._tab())
        await self._watch(listings, self._show_games, self._show_trouble)

    @rx.event
    async def list_finished(self) -> None:
        if self.ready:
            await self.load_finished()
        else:
            self._refuse(Stale())

    @rx.event
    async def see_results(self) -> None:
        if shown := [each["id"] for each in self.just_ended]:
            await service(MatchWatch).mark_results_seen(self._tab(), shown)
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
        with self._refusing():
            self._require_lobby()
            if not self._going_to:
                self._going_to = await self._begin(form)
            return rx.redirect(self._going_to)

    async def _begin(self, form: dict[str, str]) -> str:
        """Does what the form asks for, and returns the address to go to."""
        plan = plan_from(form)
        if start_online := extras.ONLINE_STARTS.get(form.get("opponent", "")):
            return await start_online(self, form, plan)
        view = await service(Matches).start(self._tab(game_url), plan)
        self.last_set_up = json.dumps(form | {"name": ""})
        return game_url(view.match_id)

    def _show_games(self, saved: SavedGames) -> None:
        self._update(
            ready=True,
            games=open_games(saved.unfinished),
            just_ended=[result_entry(game) for game in saved.just_ended if game.view],
            has_finished=saved.has_finished,
        )

    def _show_trouble(self, refusal: Refusal) -> None:
        self._update(ready=True)
        self._refuse(refusal)

    def _remember_screen(self, side_by_side: bool) -> None:
        """So that *Play again* follows a switch in mid-game."""
        if (form := stored_form(self.last_set_up)) and "screen" in form:
            screen = "together" if side_by_side else "handover"
            self.last_set_up = json.dumps(form | {"screen": screen})

    def _require_lobby(self) -> None:
        if not self.ready:
            raise Stale
