"""The match that a tab shows. Its substates hold the placing, the turn and the end."""

from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager, suppress
from functools import cache
from typing import Any, ClassVar, cast

import reflex as rx

from battleship_app.computer.catalogue import COMPUTERS
from battleship_app.errors import Refusal
from battleship_app.games.forfeits import both_have_moved
from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.games.records import Hints
from battleship_app.pages.contests.hunt_result import HuntState
from battleship_app.pages.online_sidebar import ChatState
from battleship_app.pages.record import OwnRecordState
from battleship_app.pages.unseated_game import SeatingState
from battleship_app.presenters import game_screen, game_terms
from battleship_app.presenters.catalogue import PRESENTERS
from battleship_app.presenters.game_screen import Clocks, clocks_of, no_clocks
from battleship_app.presenters.rich_text import Phrase
from battleship_app.presenters.urls import game_url, lobby_url
from battleship_app.reflex_compat.page_reload import current_reload
from battleship_app.routes.actions import current_attempt
from battleship_app.services.caller import Caller
from battleship_app.services.online.queue import Queue
from battleship_app.services.play.match_store import NoSuchGame
from battleship_app.services.play.match_watch import MatchWatch
from battleship_app.services.play.matches import Matches, Stale
from battleship_app.services.runtime.runtime import runtime, service
from battleship_app.states import storage_keys
from battleship_app.states.grades import GradesState
from battleship_app.states.hints import HintsState
from battleship_app.states.lobby import LobbyState
from battleship_app.states.page import PageState, server_only, watching
from battleship_app.states.reporting import ReportState
from battleship_app.storage.database import StorageFault
from battleship_app.storage.matches import DamagedGame


class GameState(PageState):
    drawn_for: ClassVar[str] = ""
    """The one kind of game that a substate shows, if it is not for all."""
    follows_moves: ClassVar[bool] = True
    """False for a substate that no move changes, which is then not drawn for one."""

    phase: rx.Field[str] = rx.field("")
    match_id: rx.Field[str] = rx.field("")
    kind: rx.Field[str] = rx.field("")
    step: rx.Field[int] = rx.field(0)
    seat: rx.Field[int] = rx.field(0)
    moves: rx.Field[int] = rx.field(0)
    mode: rx.Field[str] = rx.field(Mode.HOT_SEAT.value)
    hands_over: rx.Field[bool] = rx.field(True)
    side_by_side: rx.Field[bool] = rx.field(False)
    spectating: rx.Field[bool] = rx.field(False)
    hints_on: rx.Field[bool] = rx.field(False)
    is_unseated: rx.Field[bool] = rx.field(False)
    may_claim_win: rx.Field[bool] = rx.field(False)
    begun: rx.Field[bool] = rx.field(False)
    quitting: rx.Field[str] = rx.field("")
    """The text of the Quit game dialog."""
    player: rx.Field[str] = rx.field("")
    opponent: rx.Field[str] = rx.field("")
    game_name: rx.Field[str] = rx.field("")
    game_terms: rx.Field[str] = rx.field("")
    rules: rx.Field[list[str]] = rx.field(default_factory=list)
    standing: rx.Field[str] = rx.field("")
    score: rx.Field[list[Phrase]] = rx.field(default_factory=list)
    clocks: rx.Field[Clocks] = rx.field(default_factory=no_clocks)
    page_title: rx.Field[str] = rx.field("")
    headline: rx.Field[list[Phrase]] = rx.field(default_factory=list)
    report: rx.Field[list[list[Phrase]]] = rx.field(default_factory=list)
    trouble: rx.Field[str] = rx.field("")
    """Why the phase is `missing`, if the game does exist."""
    damaged: rx.Field[bool] = rx.field(False)
    logged_out: rx.Field[bool] = rx.field(False)
    series_went_on: rx.Field[bool] = rx.field(False)
    action_done: rx.Field[int] = rx.field(0)
    """The answer to a move: its number comes with its result, in one frame and one paint."""
    account_match: str = rx.SessionStorage("", name=storage_keys.ACCOUNT_MATCH)
    """The last online match that this tab has shown to an account."""

    _version: int = -1
    _setting: Hashable = None
    _watch_failed: bool = False

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        self.match_id = self._last_path_part()
        if (reload := current_reload()) and reload.was_away:
            service(MatchWatch).note_absence(self._tab())
        return GameState.watch(self.match_id)

    @rx.event(background=True)
    @server_only
    async def watch(self, match_id: str) -> AsyncIterator[Any]:
        """Show the match and every change to it, until the tab leaves the page."""
        first: MatchView | None = None
        names, grading, has_won = None, False, False
        async with watching(service(MatchWatch).watch_match, self._tab(), match_id) as views:
            async for view in views:
                if isinstance(view, Refusal):
                    if first and isinstance(view, NoSuchGame):  # reset in another tab
                        yield rx.redirect("/", replace=True)
                    async with self:
                        self._show_trouble(view)
                    continue
                if view.mode is Mode.ONLINE and not (first or view.spectating):
                    yield ChatState.watch(match_id)
                if view.spectating and names != (names := view.names):
                    yield ReportState.load_players(match_id)
                if view.is_unseated and not (first or view.spectating):
                    yield SeatingState.watch(match_id, view.name_of(view.viewer.other))
                if not (first or view.mode is Mode.ONLINE or view.mode is Mode.HOT_SEAT):
                    yield (HuntState if view.mode is Mode.HUNT else HintsState).watch(match_id)
                if not grading and (grading := _can_be_graded(view)):
                    yield GradesState.watch(match_id)
                if not has_won and (has_won := _is_own_win(view)):
                    yield OwnRecordState.load_milestones(match_id)
                first = first or view
                if view.rematch_id and await _follows_rematch(self._tab(), first):
                    yield rx.redirect(game_url(view.rematch_id), replace=True)
                async with self:
                    await self._show_change(view)

    @rx.event
    async def set_visible(self, match_id: str, visible: bool) -> None:
        await self._ask(service(MatchWatch).set_visible, match_id, visible)

    @rx.event
    async def switch_hints(self, match_id: str, on: bool) -> None:
        await self._ask(service(Matches).switch_hints, match_id, on)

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
            await service(Matches).reset(self._tab_showing(match_id, lambda _: "/"), match_id, step)
            return rx.redirect("/", replace=True)

    async def _ask(
        self, service: Callable[..., Awaitable[MatchView]], match_id: str, *details: object
    ) -> None:
        """Call one service, and show the view that it returns."""
        game = await self.get_state(GameState)  # its vars are slower to reach from a substate
        async with game._asking():
            view = await service(game._tab_showing(match_id), match_id, *details)
            await game._show_change(view)
            game._accept()
            if attempt := current_attempt.get():
                game.action_done, attempt.answered = attempt.action.number, True

    @asynccontextmanager
    async def _asking(self) -> AsyncIterator[None]:
        try:
            yield
        except Refusal as refusal:
            await self._refuse_over_match(refusal)

    async def _refuse_over_match(self, refusal: Refusal) -> None:
        """Shows the refusal, and the match as the database has it."""
        with suppress(Refusal):
            # Before the first view a hand-over may be due. In an outage, a read would wait too.
            if self._version >= 0 and not isinstance(refusal, StorageFault):
                await self._show(await service(Matches).view(self._tab(), self.match_id))
        self._refuse(refusal)

    def _tab_showing(self, match_id: str, leads_to: Callable[[str], str] | None = None) -> Caller:
        """The caller. Raises Stale if the tab has left that match's page."""
        if match_id != self.match_id:
            raise Stale
        return self._tab(leads_to)

    async def _show_change(self, view: MatchView) -> None:
        if view.version == self._version:  # the clocks may have stood: in an outage, or hidden
            self.clocks = clocks_of(view, runtime().clock.now())
        if self._watch_failed:  # an alert about a click stays: that click still did not happen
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
            hints_on=view.hints is Hints.ON,
            begun=view.begun,
            is_unseated=view.is_unseated,
            may_claim_win=view.may_claim_win,
            game_name=view.name,
            player=view.name_of(view.viewer),
            opponent=view.name_of(view.viewer.other),
            quitting=game_screen.quitting(view),
            game_terms=game_terms.mode(view),
            score=game_screen.score(view),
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
            standing=game_screen.standing(view),
            clocks=clocks_of(view, runtime().clock.now()),
            page_title=game_screen.page_title(view),
            headline=game_screen.headline(view),
            report=game_screen.report(view),
        )

    def _show_trouble(self, refusal: Refusal) -> None:
        if isinstance(refusal, StorageFault) and self._version >= 0:
            self._watch_failed = True
            self._refuse(refusal)  # the boards stay up through an outage
            return
        match_id, account_match = self.match_id, self.account_match
        self.reset()
        self.phase, self.match_id, self.account_match = "missing", match_id, account_match
        self.page_title, self.trouble = game_screen.no_game(refusal)
        self.damaged = isinstance(refusal, DamagedGame)
        if match_id == account_match and not (self.username or self.trouble):
            self.logged_out, self.page_title = True, "You were logged out"


# Every event names the match and the step that the player was looking at.
SEEN = (GameState.match_id, GameState.step)
IS_HOT_SEAT = GameState.mode == Mode.HOT_SEAT.value
IS_ONLINE = GameState.mode == Mode.ONLINE.value
IS_HUNT = GameState.mode == Mode.HUNT.value


def _setting_of(view: MatchView) -> Hashable:
    """What most moves leave as it is. None before the game begins, and once it has ended."""
    if not view.begun or view.ending or view.is_unseated:
        return None
    quitting = both_have_moved(view.log), view.resigning_is_unrated
    names = view.name, view.names
    return view.viewer, names, view.hints, view.side_by_side, quitting, view.may_claim_win


def _can_be_graded(view: MatchView) -> bool:
    played = view.ending and view.ending.counts and view.log
    return bool(
        played and not (view.spectating or view.mode is Mode.HUNT) and COMPUTERS[view.kind].analyst
    )


def _is_own_win(view: MatchView) -> bool:
    return bool(view.ending and view.own_seat and view.ending.winner is view.own_seat)


@cache
def _substates_for(kind: str, only_a_move: bool) -> list[type[GameState]]:
    substates = cast("set[type[GameState]]", GameState.get_substates())
    return [
        each
        for each in substates
        if each.drawn_for in ("", kind) and (each.follows_moves or not only_a_move)
    ]


async def _follows_rematch(tab: Caller, first: MatchView) -> bool:
    """Whether to go to the rematch. A reopened end screen stays, unless that is live online."""
    with suppress(StorageFault):
        return not first.rematch_id or first.rematch_id == await service(Queue).current_match(tab)
    return False
