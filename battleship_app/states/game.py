"""The match that a tab shows. Its substates hold the turn and the end."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from typing import Any

import reflex as rx

from battleship_app.games.battleship.battle import BattleView
from battleship_app.games.match import MatchView, Phase
from battleship_app.games.protocol import Refusal
from battleship_app.services.ledger import NoSuchGame
from battleship_app.services.matches import Stale
from battleship_app.services.running import services
from battleship_app.services.tabs import Tab
from battleship_app.states.boards import BoardData, board_data, no_board
from battleship_app.states.page import PageState
from battleship_app.states.reports import Phrase, report, round_number
from battleship_app.storage.matches import DamagedGame


def game_url(match_id: str) -> str:
    return f"/game/{match_id}"


class GameState(PageState):
    phase: rx.Field[str] = rx.field("")
    match_id: rx.Field[str] = rx.field("")
    seat: rx.Field[int] = rx.field(0)
    moves: rx.Field[int] = rx.field(0)
    player: rx.Field[str] = rx.field("")
    mode: rx.Field[str] = rx.field("")
    standing: rx.Field[str] = rx.field("")
    report: rx.Field[list[Phrase]] = rx.field(default_factory=list)
    own: rx.Field[BoardData] = rx.field(default_factory=no_board)
    enemy: rx.Field[BoardData] = rx.field(default_factory=no_board)
    trouble: rx.Field[str] = rx.field("")
    """Why the phase is `missing`, if the game does exist."""
    damaged: rx.Field[bool] = rx.field(False)

    _version: int = -1

    @rx.event
    async def load(self) -> Any:
        await self.clear()
        self.match_id = self.router.url.path.rstrip("/").rpartition("/")[2]
        return GameState.watch(self.match_id)

    @rx.event(background=True)
    async def watch(self, match_id: str) -> AsyncIterator[Any]:
        """Show the match and every change to it, until the tab leaves the page."""
        first: MatchView | None = None
        try:
            async with aclosing(services().screens.watch_match(self._tab(), match_id)) as views:
                async for view in views:
                    first = first or view
                    if view.rematch_id and not first.rematch_id:
                        yield rx.redirect(game_url(view.rematch_id), replace=True)
                    async with self:
                        self._show(view)
        except Refusal as refusal:
            if first and isinstance(refusal, NoSuchGame):  # reset in another tab
                yield rx.redirect("/", replace=True)
            async with self:
                self._show_missing(refusal)

    @rx.event
    async def reset_game(self, match_id: str, moves: int) -> Any:
        async with self._asking():
            await services().matches.reset(self._tab_showing(match_id), match_id, moves)
            return rx.redirect("/", replace=True)

    @asynccontextmanager
    async def _asking(self) -> AsyncIterator[None]:
        """Turns a refusal into an alert, over the match as it really stands."""
        try:
            yield
        except Refusal as refusal:
            with suppress(Refusal):
                self._show(await services().matches.view(self._tab(), self.match_id))
            self._refuse(refusal)

    def _tab_showing(self, match_id: str) -> Tab:
        """The asking tab. Raises Stale if it has left that match's page."""
        if match_id != self.match_id:
            raise Stale
        return self._tab()

    def _show(self, view: MatchView) -> None:
        # A watcher's view can be overtaken by a click's while it waits for the lock.
        if view.version <= self._version or view.match_id != self.match_id:
            return
        self._version = view.version
        self._update(alert="")
        game = self._get_state_from_cache(GameState)
        game._draw(view)
        for phase in game.substates.values():
            phase._draw(view)  # pyright: ignore[reportAttributeAccessIssue]

    def _draw(self, view: MatchView) -> None:
        battle: BattleView = view.game
        own, enemy = _boards(view)
        self._update(
            phase=view.phase.value,
            seat=int(view.seat),
            moves=view.moves,
            player=view.names[view.seat.index],
            mode=f"{battle.rules.title} · two players",
            standing=f"Round {round_number(view)} · Series {view.wins[0]} – {view.wins[1]}",
            report=report(view),
            own=own,
            enemy=enemy,
        )

    def _show_missing(self, refusal: Refusal) -> None:
        match_id = self.match_id
        self.reset()
        self.phase, self.match_id = "missing", match_id
        self.trouble = "" if isinstance(refusal, NoSuchGame) else str(refusal)
        self.damaged = isinstance(refusal, DamagedGame)


def _boards(view: MatchView) -> tuple[BoardData, BoardData]:
    battle: BattleView = view.game
    mine, theirs = battle.waters_of(view.seat), battle.waters_of(view.seat.other)
    my_name, their_name = view.names[view.seat.index], view.names[view.seat.other.index]
    if view.phase is Phase.TURN:
        return (
            board_data(mine, "Your fleet", fresh=True, all_known=True),
            board_data(theirs, "Enemy waters", fresh=False),
        )
    if view.phase is Phase.OVER:
        return (
            board_data(mine, f"{my_name}’s fleet", fresh=False, all_known=True),
            board_data(theirs, f"{their_name}’s fleet", fresh=True, all_known=True),
        )
    # At a hand-over, the next player's waters are where the last shot fell.
    last_shot = board_data(mine, f"{my_name}’s waters", fresh=True) if view.moves else no_board()
    return no_board(), last_shot
