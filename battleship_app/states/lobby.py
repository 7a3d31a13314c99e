"""The lobby: start a game, or go back to one."""

from contextlib import aclosing
from typing import Any, TypedDict

import reflex as rx

from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.protocol import Refusal
from battleship_app.services.matches import Stale
from battleship_app.services.running import services
from battleship_app.services.screens import SavedGame
from battleship_app.states.game import game_url
from battleship_app.states.page import PageState
from battleship_app.states.reports import round_number


class GameEntry(TypedDict):
    id: str
    url: str
    title: str
    progress: str


class LobbyState(PageState):
    ready: rx.Field[bool] = rx.field(False)
    games: rx.Field[list[GameEntry]] = rx.field(default_factory=list)

    _started_id: str = ""

    @rx.event
    async def load(self) -> Any:
        await self.clear()
        return LobbyState.watch

    @rx.event(background=True)
    async def watch(self) -> None:
        """List this browser's unfinished games, until the tab leaves the lobby."""
        try:
            async with aclosing(services().screens.watch_lobby(self._tab())) as listings:
                async for games in listings:
                    async with self:
                        self.games = [_entry(game) for game in games]
                        self.ready = True
        except Refusal as refusal:
            async with self:
                self.ready = True
                self._refuse(refusal)

    @rx.event
    async def start_game(self) -> Any:
        try:
            if not self.ready:
                raise Stale
            if not self._started_id:  # a second click leads to the same game
                view = await services().matches.start(
                    self._tab(), "battleship", {"rules": "tetris"}
                )
                self._started_id = view.match_id
        except Refusal as refusal:
            return self._refuse(refusal)
        return rx.redirect(game_url(self._started_id))


def _entry(game: SavedGame) -> GameEntry:
    title, progress = "Damaged game", "Its save cannot be read"
    if view := game.view:
        battle: BattleView = view.game
        afloat = " – ".join(str(chart.ships_left) for chart in battle.charts)
        title = f"{battle.rules.title} · two players"
        progress = (
            f"Round {round_number(view)} · {view.names[view.seat.index]} next · {afloat} afloat"
        )
    return GameEntry(id=game.match_id, url=game_url(game.match_id), title=title, progress=progress)
