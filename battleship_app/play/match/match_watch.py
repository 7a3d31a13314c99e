"""Streams a match, or the lobby's saved games, to a tab, and records which page the tab is on."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.core.caller import Caller
from battleship_app.core.database.database import StorageFault, Work
from battleship_app.core.presence import ANYONE
from battleship_app.core.runtime import Runtime, Service
from battleship_app.games.forfeits import come_back
from battleship_app.games.match import Match, Mode
from battleship_app.games.match_view import MatchView, view_for
from battleship_app.play.match import match_queries as stored
from battleship_app.play.match import playing, unseen
from battleship_app.play.match.auto_moves import AutoMoves
from battleship_app.play.match.match_queries import Listed
from battleship_app.play.match.match_store import MatchStore, NoSuchGame
from battleship_app.play.match.screens import ScreenRow, find_screen, save_screen

FINISHED_LISTED = 20

Watcher = Callable[[Caller, str], AsyncGenerator[MatchView, None]]


@dataclass(frozen=True)
class SavedGame:
    match_id: str
    view: MatchView | None
    """None if the save is damaged. A hot-seat game's boards are hidden in it."""
    age: timedelta = timedelta()
    """The time since its last move."""


class SavedGames(NamedTuple):
    unfinished: list[SavedGame]
    has_finished: bool
    just_ended: list[SavedGame]
    """Online games whose end the player had not seen when this lobby was opened, or since."""


class MatchWatch(Service):
    """Both watchers subscribe before their first read, so they miss no change."""

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)
        self._auto_moves = runtime.service(AutoMoves)
        self.without_a_seat: list[Watcher] = []
        """Other ways to watch a match, tried in turn. Each raises NoSuchGame to refuse a tab."""
        self._watching: dict[Caller, Match] = {}
        self._unsaved: set[tuple[str, str]] = set()
        """Tabs that have left their match, though their `screen` row does not say so."""

    async def watch_lobby(self, tab: Caller) -> AsyncGenerator[SavedGames, None]:
        """The player's unfinished games, but for a live one, now and after each change."""

        def read(connection: Connection) -> tuple[list[Listed], bool, list[Listed]]:
            return (
                stored.unfinished(connection, tab.people),
                bool(stored.finished(connection, tab.people, most=1)),
                unseen.unseen_ends(connection, tab.people),
            )

        just_ended: dict[str, SavedGame] = {}
        with self._bus.subscribe(*tab.people, tab=tab) as watch:
            await self._save_place(tab, None)
            while True:
                unfinished, has_finished, ended = await self._database.read(read)
                just_ended |= {game.match_id: game for game in await self._saved(tab, ended)}
                games = await self._saved(tab, unfinished)
                yield SavedGames(games, has_finished, list(just_ended.values()))
                await watch.change()

    async def mark_results_seen(self, tab: Caller, match_ids: list[str]) -> None:
        """For a lobby that has shown them while it was in view."""
        await self._try_to_save(lambda db: unseen.mark_ends_seen(db, tab.people, match_ids))

    async def finished(self, tab: Caller) -> list[SavedGame]:
        """The player's latest finished games, so that they can find their reviews."""
        listed = await self._database.read(
            lambda db: stored.finished(db, tab.people, FINISHED_LISTED)
        )
        return await self._saved(tab, listed)

    async def watch_match(self, tab: Caller, match_id: str) -> AsyncGenerator[MatchView, None]:
        """The match, now and after each change. Raises NoSuchGame, also once it is reset."""
        for watch in (self._watch_own, *self.without_a_seat):
            with suppress(NoSuchGame):
                async with aclosing(watch(tab, match_id)) as views:
                    async for view in views:
                        yield view
        raise NoSuchGame

    async def current_match(self, tab: Caller) -> str | None:
        """The live match that this player is in."""
        return await self._database.read(lambda db: playing.match_of(db, tab.people))

    async def is_under_way(self, tab: Caller, match_id: str) -> bool:
        """Whether it is an online match of theirs that has begun and is not over."""
        match = await self._match_store.latest(tab, match_id)
        return match.mode is Mode.ONLINE and not (match.ending or match.is_unseated)

    def note_absence(self, tab: Caller) -> None:
        """The tab's next hot-seat game opens on a hand-over, as if it came from the lobby."""
        self._unsaved.add((tab.person_id, tab.client_token))

    async def set_visible(self, tab: Caller, match_id: str, visible: bool) -> MatchView:
        """A tab in the background does not show its match, so a local clock stops.

        With no clock, its player may then be notified, and is shown what is new when they return.
        """
        match = await self._match_store.latest(tab, match_id)
        if tab not in self._watching or self._watching[tab].id != match_id:
            raise NoSuchGame
        if not visible:
            self._leave(tab, match)
            return self._match_store.view(match, tab)
        self._enter(tab, match)
        self._auto_moves.schedule(match)
        view = await self._view_on_return(tab, match)
        if view.moves_seen is not None:
            await self._try_to_save(partial(unseen.mark_seen, match=match, seat=view.viewer))
        return view

    async def _watch_own(self, tab: Caller, match_id: str) -> AsyncGenerator[MatchView, None]:
        with self._bus.subscribe(match_id, tab=tab) as watch:
            match = await self._arrive(tab, match_id)
            self._watching[tab] = visit = match
            self._enter(tab, match)
            seat = match.seat_of(tab.person_in(match))
            shown = None
            try:
                while True:
                    if match.gone is seat:
                        match = await self._match_store.change(
                            tab, match_id, partial(come_back, seat=seat)
                        )
                    self._auto_moves.schedule(match)
                    if shown is None:
                        view = await self._view_on_return(tab, match)
                        is_new = view.moves_seen is not None
                    else:
                        view = self._match_store.view(match, tab)
                        is_new = (view.log, view.ending) != shown
                    shown = view.log, view.ending
                    yield view
                    if is_new and unseen.is_tracked(match) and self._is_in_view(tab, match):
                        await self._try_to_save(partial(unseen.mark_seen, match=match, seat=seat))
                    match = await watch.change() or await self._match_store.latest(tab, match_id)
            finally:
                if self._watching.get(tab) is visit:
                    del self._watching[tab]
                self._leave(tab, visit)

    async def _view_on_return(self, tab: Caller, match: Match) -> MatchView:
        view = self._match_store.view(match, tab)
        if not unseen.is_tracked(match):
            return view
        seen = await self._database.read(lambda db: unseen.moves_seen(db, match, view.viewer))
        return view._replace(moves_seen=seen)

    async def _try_to_save(self, work: Work[None]) -> None:
        """For what a player has seen. If it cannot be saved, they are shown it again."""
        with suppress(StorageFault):
            await self._database.write(work)

    def _is_in_view(self, tab: Caller, match: Match) -> bool:
        return tab in self._presence.visitors(match.id)

    def _enter(self, tab: Caller, match: Match) -> None:
        person = tab.person_in(match) if match.mode is Mode.ONLINE else ANYONE
        self._presence.enter(match.id, tab, person)

    def _leave(self, tab: Caller, match: Match) -> None:
        if span := self._presence.leave(match.id, tab):
            # A plain caller: this is saved after the action that caused it has been answered.
            self._auto_moves.save_time_shown(Caller(*tab), match, span)

    async def _arrive(self, tab: Caller, match_id: str) -> Match:
        """Loads the match. Unless this is a refresh, the other player may be looking: hand over."""
        match = await self._match_store.load(tab, match_id)
        screen = await self._database.read(
            lambda db: find_screen(db, tab.person_id, tab.client_token)
        )
        from_lobby = screen is not None and screen.match_id is None
        from_lobby |= (tab.person_id, tab.client_token) in self._unsaved
        if screen and screen.match_id == match_id and not from_lobby:
            return match
        if match.boards_shown and (from_lobby or not self._presence.seen_lately(match_id)):
            match = await self._match_store.change(tab, match_id, Match.hide_boards)
        await self._save_place(tab, match_id)
        return match

    async def _save_place(self, tab: Caller, match_id: str | None) -> None:
        screen = ScreenRow(
            person_id=tab.person_id,
            client_token=tab.client_token,
            match_id=match_id,
            arrived_at=self._clock.now(),
        )
        if match_id is None:
            self._unsaved.add((tab.person_id, tab.client_token))
        # The page is still shown if this cannot be saved.
        with suppress(StorageFault):
            await self._database.write(lambda db: save_screen(db, screen))
            self._unsaved.discard((tab.person_id, tab.client_token))

    async def _saved(self, tab: Caller, listed: list[Listed]) -> list[SavedGame]:
        games = []
        for match_id, version in listed:
            try:
                match = await self._match_store.latest(tab, match_id, version)
                now = self._clock.now()
                shown = match.counted_until(now) if match.at_own_pace else match.hide_boards()
                view = view_for(shown, tab.person_in(match))
                games.append(SavedGame(match_id, view, now - (match.played_at or now)))
            except stored.DamagedGame:
                games.append(SavedGame(match_id, None))
            except NoSuchGame:
                continue  # reset since it was listed
        return games
