"""The match that a tab shows. Its substates hold the placing, the turn and the end.

A click calls a service through `_ask`, and every other change arrives through `watch`. Both hand
a MatchView to `_show`, which sets this State's vars, and then calls each substate's `_draw`.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager, suppress
from functools import cache
from typing import Any, ClassVar, cast

import reflex as rx
from sqlalchemy import Connection

from battleship_app.accounts.accounts import Accounts
from battleship_app.accounts.reports.report_state import ReportState
from battleship_app.core.caller import Caller
from battleship_app.core.database.database import StorageFault
from battleship_app.core.runtime import runtime, service
from battleship_app.errors import Refusal
from battleship_app.games.forfeits import both_have_moved
from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.play.extras import GAME_WATCHERS
from battleship_app.play.lobby_state import LobbyState
from battleship_app.play.match.match_queries import DamagedGame, online_players
from battleship_app.play.match.match_store import NoSuchGame
from battleship_app.play.match.match_watch import MatchWatch
from battleship_app.play.match.matches import Matches, Stale
from battleship_app.play.wording import game_terms, game_text
from battleship_app.play.wording.catalogue import PRESENTERS
from battleship_app.play.wording.game_text import (
    Clocks,
    TurnWords,
    clocks_of,
    no_clocks,
    title_only,
)
from battleship_app.web import storage_keys
from battleship_app.web.page_state import PageState, server_only, watching
from battleship_app.web.reflex_compat.page_reload import current_reload
from battleship_app.web.rich_text import Phrase
from battleship_app.web.sockets.actions import current_attempt
from battleship_app.web.urls import game_url, lobby_url

_BANNED = (
    "The site’s host has banned your account. You have been logged out, "
    "and your unfinished online games have ended."
)


class GameState(PageState):
    drawn_for: ClassVar[str] = ""
    """The one kind of game that a substate shows, if it is not for all."""
    follows_moves: ClassVar[bool] = True
    """False for a substate that no move changes, which is then not drawn for one."""

    match_id: rx.Field[str] = rx.field("")

    # The setting, which few moves change.
    kind: rx.Field[str] = rx.field("")
    mode: rx.Field[str] = rx.field(Mode.HOT_SEAT.value)
    hands_over: rx.Field[bool] = rx.field(True)
    side_by_side: rx.Field[bool] = rx.field(False)
    spectating: rx.Field[bool] = rx.field(False)
    begun: rx.Field[bool] = rx.field(False)
    is_unseated: rx.Field[bool] = rx.field(False)
    may_claim_win: rx.Field[bool] = rx.field(False)
    at_own_pace: rx.Field[bool] = rx.field(False)
    series_went_on: rx.Field[bool] = rx.field(False)
    game_name: rx.Field[str] = rx.field("")
    player: rx.Field[str] = rx.field("")
    opponent: rx.Field[str] = rx.field("")
    game_terms: rx.Field[str] = rx.field("")
    rules: rx.Field[list[str]] = rx.field(default_factory=list)
    score: rx.Field[list[Phrase]] = rx.field(default_factory=list)
    quitting: rx.Field[str] = rx.field("")
    """The text of the Quit game dialog."""

    # What any move may change.
    phase: rx.Field[str] = rx.field("")
    step: rx.Field[int] = rx.field(0)
    seat: rx.Field[int] = rx.field(0)
    moves: rx.Field[int] = rx.field(0)
    clocks: rx.Field[Clocks] = rx.field(default_factory=no_clocks)
    words: rx.Field[TurnWords] = rx.field(default_factory=title_only)
    moves_seen: rx.Field[int] = rx.field(-1)
    """When the player comes back to something new, how many moves they had seen. Otherwise -1."""
    action_done: rx.Field[int] = rx.field(0)
    """The number of the last action answered. It is sent with its result, to be painted once."""

    # Why the phase is `missing`.
    trouble: rx.Field[str] = rx.field("")
    """The refusal, if the game does exist."""
    own_link: rx.Field[str] = rx.field("")
    damaged: rx.Field[bool] = rx.field(False)
    logged_out: rx.Field[bool] = rx.field(False)
    account_match: str = rx.SessionStorage("", name=storage_keys.ACCOUNT_MATCH)
    """The last online match that this tab has shown to an account."""

    _version: int = -1
    """Of the view on show, or -1 before the first."""
    _setting: Hashable = None
    _watch_failed: bool = False

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        self.match_id = self._address().subject
        if (reload := current_reload()) and reload.was_away:
            service(MatchWatch).note_absence(self._tab())
        return GameState.watch(self.match_id)

    @rx.event(background=True)
    @server_only
    async def watch(self, match_id: str) -> AsyncIterator[Any]:
        """Show the match and every change to it, until the tab leaves the page."""
        first: MatchView | None = None
        names = None
        unstarted = list(GAME_WATCHERS)
        async with watching(service(MatchWatch).watch_match, self._tab(), match_id) as views:
            async for view in views:
                if isinstance(view, Refusal):
                    if first and isinstance(view, NoSuchGame):  # reset in another tab
                        yield rx.redirect(lobby_url(first.kind), replace=True)
                    is_banned = await _is_banned_from(self._tab(), match_id, view)
                    async with self:
                        self._show_trouble(view, is_banned=is_banned)
                    continue
                first = first or view
                for start in unstarted.copy():
                    if event := start(view):
                        unstarted.remove(start)
                        yield event
                if view.spectating and view.names != names:
                    names = view.names
                    yield ReportState.load_players(match_id)
                if view.rematch_id and await _follows_rematch(self._tab(), first):
                    yield rx.redirect(game_url(view.rematch_id), replace=True)
                async with self:
                    await self._show_change(view)

    @rx.event
    async def set_visible(self, match_id: str, visible: bool) -> None:
        await self._ask(service(MatchWatch).set_visible, match_id, visible)

    @rx.event
    async def switch_screen(self, match_id: str, step: int, side_by_side: bool) -> None:
        await self._ask(service(Matches).switch_screen, match_id, step, side_by_side)
        if self.mode == Mode.HOT_SEAT and self.side_by_side == side_by_side:
            (await self.get_state(LobbyState))._remember_screen(side_by_side)

    @rx.event
    async def save_game(self, match_id: str, form: dict[str, str]) -> Any:
        async with self._asking():
            lobby = lobby_url(self.kind)
            tab = self._tab_showing(match_id, lambda _: lobby)
            await service(Matches).put_away(tab, match_id, form.get("name", ""))
            return rx.redirect(lobby)

    @rx.event
    async def quit_game(self, match_id: str, step: int) -> None:
        await self._ask(service(Matches).concede, match_id, step)

    @rx.event
    async def claim_win(self, match_id: str) -> None:
        await self._ask(service(Matches).claim_win, match_id)

    @rx.event
    async def reset_game(self, match_id: str, step: int) -> Any:
        async with self._asking():
            lobby = lobby_url(self.kind)
            tab = self._tab_showing(match_id, lambda _: lobby)
            await service(Matches).reset(tab, match_id, step)
            return rx.redirect(lobby, replace=True)

    async def _ask(
        self, request: Callable[..., Awaitable[MatchView]], match_id: str, *details: object
    ) -> None:
        """Call one method of a service, and show the view that it returns."""
        game = await self.get_state(GameState)  # its vars are slower to reach from a substate
        async with game._asking():
            view = await request(game._tab_showing(match_id), match_id, *details)
            await game._show_change(view)
            game._accept()
            if attempt := current_attempt.get():
                game.action_done = attempt.action.number
                attempt.answered = True

    @asynccontextmanager
    async def _asking(self) -> AsyncIterator[None]:
        """Shows a Refusal raised in the block, over the match as the database has it."""
        try:
            yield
        except Refusal as refusal:
            # Until the watcher's first view, the boards may still have to be hidden for a
            # hand-over. In an outage, a read would only wait and fail again.
            if self._version >= 0 and not isinstance(refusal, StorageFault):
                with suppress(Refusal):
                    await self._show(await service(Matches).view(self._tab(), self.match_id))
            self._refuse(refusal)

    def _tab_showing(self, match_id: str, leads_to: Callable[[str], str] | None = None) -> Caller:
        """The caller. Raises Stale if the tab has left that match's page."""
        if match_id != self.match_id:
            raise Stale
        return self._tab(leads_to)

    async def _show_change(self, view: MatchView) -> None:
        if view.version == self._version:
            # The match is the same, but its clocks may have paused: in an outage, or a hidden tab.
            self.clocks = clocks_of(view, runtime().clock.now())
            if view.moves_seen is not None:  # the tab is back from the background
                self._update(moves_seen=view.moves_seen)
            self._update(may_claim_win=view.may_claim_win)
        if self._watch_failed:  # the outage is over, so its alert goes
            self._watch_failed = False
            self._accept()
        await self._show(view)

    async def _show(self, view: MatchView) -> None:
        # A watcher's view can be overtaken by a click's while it waits for the lock.
        if view.version <= self._version or view.match_id != self.match_id:
            return
        self._version = view.version
        if view.step != self.step:
            self._accept()
        setting = _setting_of(view)
        only_a_move = setting is not None and setting == self._setting
        if not only_a_move:
            self._setting = setting
            self._draw_setting(view)
        self._draw_turn(view)
        for part in _substates_for(view.kind, only_a_move):
            (await self.get_state(part))._draw(view)

    def _draw(self, view: MatchView) -> None:
        """A substate overrides this, and sets its own vars from the view."""

    def _draw_setting(self, view: MatchView) -> None:
        self._update(
            kind=view.kind,
            mode=view.mode.value,
            hands_over=view.hands_over,
            side_by_side=view.side_by_side,
            spectating=view.spectating,
            begun=view.begun,
            is_unseated=view.is_unseated,
            may_claim_win=view.may_claim_win,
            at_own_pace=view.at_own_pace,
            game_name=view.name,
            player=view.name_of(view.viewer),
            opponent=view.name_of(view.viewer.other),
            quitting=game_text.quitting(view),
            game_terms=game_terms.mode(view),
            score=game_text.score(view),
            rules=PRESENTERS[view.kind].how_to_play(view),
            series_went_on=bool(view.rematch_id),
        )
        if view.mode is Mode.ONLINE and self.username:
            self._update(account_match=view.match_id)

    def _draw_turn(self, view: MatchView) -> None:
        self._update(
            phase=view.phase.value,
            step=view.step,
            seat=int(view.to_act),
            moves=len(view.log),
            moves_seen=-1 if view.moves_seen is None else view.moves_seen,
            clocks=clocks_of(view, runtime().clock.now()),
            words=game_text.turn_words(view),
        )

    def _show_trouble(self, refusal: Refusal, *, is_banned: bool) -> None:
        if isinstance(refusal, StorageFault) and self._version >= 0:
            self._watch_failed = True
            self._refuse(refusal)  # the boards stay up through an outage
            return
        match_id, account_match = self.match_id, self.account_match
        self.reset()
        self.match_id, self.account_match = match_id, account_match
        self.phase = "missing"
        self.own_link = f"{self._site()}{game_url(match_id)}"
        title, self.trouble = game_text.no_game(refusal)
        self.damaged = isinstance(refusal, DamagedGame)
        if is_banned:
            title, self.trouble = "Your account is banned", _BANNED
        elif match_id == account_match and not (self.username or self.trouble):
            self.logged_out = True
            title = "You were logged out"
        self.words = title_only(title)


# Every event names the match and the step that the player was looking at.
SEEN = (GameState.match_id, GameState.step)
PAGE_TITLE = GameState.words["page_title"].to(str)
HEADLINE = GameState.words["headline"].to(list[Phrase])
IS_HOT_SEAT = GameState.mode == Mode.HOT_SEAT.value
IS_ONLINE = GameState.mode == Mode.ONLINE.value
IS_LIVE = IS_ONLINE & ~GameState.at_own_pace
IS_LOCAL = IS_HOT_SEAT | (GameState.mode == Mode.COMPUTER.value)
IS_HUNT = GameState.mode == Mode.HUNT.value
MY_TURN = GameState.phase == "turn"
IN_BATTLE = MY_TURN | (GameState.phase == "waiting")
IS_OVER = GameState.phase == "over"


def _setting_of(view: MatchView) -> Hashable:
    """What `_draw_setting` depends on during a battle. Before and after it, None: always draw."""
    if not view.begun or view.ending or view.is_unseated:
        return None
    return (
        view.viewer,
        view.name,
        view.names,
        view.hints,
        view.side_by_side,
        view.may_claim_win,
        view.resigning_is_unrated,
        both_have_moved(view.log),
    )


@cache
def _substates_for(kind: str, only_a_move: bool) -> list[type[GameState]]:
    substates = cast("set[type[GameState]]", GameState.get_substates())
    return [
        each
        for each in substates
        if each.drawn_for in ("", kind) and (each.follows_moves or not only_a_move)
    ]


async def _is_banned_from(tab: Caller, match_id: str, refusal: Refusal) -> bool:
    """Whether the game was refused because the account that played it here has been banned."""

    def players(connection: Connection) -> list[str]:
        return [each.person_id for each in online_players(connection, match_id)]

    if isinstance(refusal, NoSuchGame) and not tab.account_id:
        with suppress(StorageFault):
            return await service(Accounts).has_banned_user(tab.person_id, players)
    return False


async def _follows_rematch(tab: Caller, first: MatchView) -> bool:
    """Whether to go to the rematch, given the first view that this page showed."""
    if not first.rematch_id:
        return True
    # An old end screen was opened again. It stays, unless the rematch is being played online.
    with suppress(Refusal):
        return await service(MatchWatch).is_under_way(tab, first.rematch_id)
    return False
