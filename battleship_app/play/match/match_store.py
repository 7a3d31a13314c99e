"""The one path by which a match changes: load, apply, commit, then publish."""

import asyncio
from collections.abc import Callable, Set
from contextlib import suppress
from datetime import timedelta
from functools import partial
from itertools import compress

from cachetools import LRUCache
from sqlalchemy import Connection

from battleship_app.core.caller import Action, Caller
from battleship_app.core.database import actions
from battleship_app.core.database.database import Work
from battleship_app.core.presence import Span
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal
from battleship_app.games.hunts import require_in_time
from battleship_app.games.match import Match, Mode
from battleship_app.games.match_view import MatchView, view_for
from battleship_app.games.protocol import Json
from battleship_app.play.match import match_queries as stored

LONGEST_WAIT = timedelta(days=1)
CACHED_MATCHES = 5_000
CACHED_FINISHED = 200  # for their chat and their rematch

Rule = Callable[[Match], Match]


class NoSuchGame(Refusal):
    """Raised both for a wrong id and for somebody else's game, so that ids cannot be probed."""

    def __init__(self) -> None:
        super().__init__("There is no such game in this browser.")


class MatchStore(Service):
    """Caches recent matches, so that a move needs no read and no replay.

    The cache may be stale. A commit succeeds only if the database has the cached version, and
    nothing is refused until the database has confirmed that version.
    """

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._unfinished: LRUCache[str, Match] = LRUCache(CACHED_MATCHES)
        self._finished: LRUCache[str, Match] = LRUCache(CACHED_FINISHED)
        self.at_start: list[Callable[[Connection, Match], Match]] = []
        """Each may add to a match, in the transaction that creates it or seats its players."""
        self.at_end: list[Rule] = []
        """Each may add to a match that has just ended, before it is saved."""
        self.saved_with_end: list[Callable[[Connection, Match], None]] = []
        """Each writes its own rows, in the transaction that saves a match's end."""
        self.observers: list[Callable[[Match], None]] = []
        """Each is called with every match that this worker has saved."""
        self.change_observers: list[Callable[[Match | None, Match, Caller | None], None]] = []
        """Each is called with the match before (None if new), after, and the tab that asked."""

    async def load(self, tab: Caller, match_id: str) -> Match:
        """The match as the database has it. Raises NoSuchGame, DamagedGame or StorageFault."""
        return await self._load(match_id, tab.people, None)

    async def latest(self, tab: Caller, match_id: str, version: int | None = None) -> Match:
        """Like `load`, but starting from the cache. If that has `version`, nothing is read."""
        known = self._cached(match_id, tab.people)
        if known and known.version == version:
            return known
        return await self._load(match_id, tab.people, known)

    async def recent(self, tab: Caller, match_id: str) -> Match:
        """Like `latest`, but it may be out of date. It is for what no move changes."""
        return self._cached(match_id, tab.people) or await self.load(tab, match_id)

    async def read(self, match_id: str) -> Match:
        """For the server's own use: the latest state of anyone's match. Raises as `load` does."""
        return await self._load(match_id, None, self._cached(match_id, None))

    def span(self, match: Match) -> Span | None:
        """The period in which the match's time has been running, or None if it is stopped.

        A local match runs while it is on a screen, and an online one while the server works.
        """
        if match.mode is Mode.ONLINE:
            return self._outages.uptime()
        return self._presence.span(match.id)

    def timed(self, match: Match, span: Span | None = None) -> Match:
        """The match with its clocks counted up to now."""
        if match.at_own_pace:
            return match.counted_until(self._clock.now())
        if not (span := span or self.span(match)):
            return match
        return match.counting(max(span[0], self._outages.uptime()[0]), span[1])

    def view(self, match: Match, tab: Caller) -> MatchView:
        return view_for(self.timed(match), tab.person_in(match))

    async def seat_players(self, match: Match) -> bool:
        """Begins a match that waited, unless it has changed since. Raises AlreadyPlaying."""

        def save(connection: Connection) -> Match | None:
            begun = self._beginning(connection, match._replace(waits_until=None))
            change = stored.Change(match, begun._replace(version=match.version + 1))
            return change.after if stored.seat_players(connection, change) else None

        async def save_and_publish() -> bool:
            saved = await self._database.write(save, self._cluster.event_for([match.id]))
            if saved:
                self._publish(saved, by=None)
            return saved is not None

        return await asyncio.shield(save_and_publish())

    async def add(
        self,
        match: Match,
        first: Work[None] = lambda _: None,
        action: Action | None = None,
        then: Work[None] = lambda _: None,
    ) -> Match:
        """Saves a new match. A live one waits until `seat_players` begins it.

        `first` and `then` run in the same transaction, and can refuse it.
        """

        def save(connection: Connection) -> Match:
            actions.claim(connection, action, match.id)
            first(connection)
            saved = self._insert(connection, match)
            then(connection)
            return saved

        async def save_and_publish() -> Match:
            event = self._cluster.event_for(_topics(match))
            return self._publish(await self._database.write(save, event), by=None)

        return await asyncio.shield(save_and_publish())

    async def change(
        self,
        tab: Caller,
        match_id: str,
        rule: Rule,
        *,
        rematch: Match | None = None,
        span: Span | None = None,
    ) -> Match:
        """Apply `rule` to the current match, and save the result. Raises what either raises.

        `rematch` is saved in the same transaction, if the rule links the match to it.
        `span` is a time on screen that has just ended, to be counted first.
        """
        return await self._change(tab, match_id, rule, rematch, span)

    async def change_as_server(self, match_id: str, rule: Rule) -> Match:
        """Like `change`, for what no tab has asked for. It works on anyone's match."""
        return await self._change(None, match_id, rule, None, None)

    async def delete_series(self, tab: Caller, match_id: str, version: int | None) -> bool:
        """Delete the match and its series, unless it is no longer at `version`."""

        def delete(connection: Connection) -> list[str]:
            if gone := stored.delete_series(connection, match_id, version):
                actions.claim(connection, tab.action, match_id)
            return gone

        gone = await self._database.write(delete)
        for each in gone:
            self._forget(each)
        self._bus.publish(*gone, by=tab)
        self._bus.publish(*tab.people)
        return bool(gone)

    async def _change(
        self,
        tab: Caller | None,
        match_id: str,
        rule: Rule,
        rematch: Match | None,
        span: Span | None,
    ) -> Match:
        def apply(before: Match) -> Match | None:
            """None if there is nothing to save. Time alone is saved only for a `span`."""
            timed = self.timed(before, span)
            after = rule(timed)
            if len(after.log) > len(before.log):
                require_in_time(before, self._clock.now())
            return None if after is (before if span else timed) else after

        people = tab.people if tab else None
        if before := self._cached(match_id, people):
            after = None
            with suppress(Refusal):
                after = apply(before)
            if after and (saved := await self._commit(tab, before, after, rematch)):
                return saved
        # A commit fails only for a repeat, or if another change succeeded. So this loop ends.
        while True:
            before = await self._load(match_id, people, self._cached(match_id, people))
            if (after := apply(before)) is None:
                return before
            if saved := await self._commit(tab, before, after, rematch):
                return saved
            if tab and tab.action:
                await self._database.read(partial(actions.require_new, action=tab.action))

    async def _load(self, match_id: str, people: Set[str] | None, known: Match | None) -> Match:
        try:
            match = await self._database.read(lambda db: stored.load(db, match_id, people, known))
        except stored.DamagedGame:
            self._forget(match_id)
            raise
        if match is None:
            raise NoSuchGame
        return self._add_to_cache(match)

    async def _commit(
        self, tab: Caller | None, before: Match, after: Match, rematch: Match | None
    ) -> Match | None:
        after = after._replace(version=before.version + 1)
        ends = bool(after.ending and not before.ending)
        if len(after.log) > len(before.log):
            after = after._replace(played_at=self._clock.now())
        elif after.at_own_pace and (ends or _set_ups(after) != _set_ups(before)):
            after = self.timed(after._replace(played_at=self._clock.now()))
        if ends:
            for add_to in self.at_end:
                after = add_to(after)
        change = stored.Change(before, after)
        action = tab.action if tab else None

        def save_with_what_follows(connection: Connection) -> list[Match]:
            if _save(connection, [(change, action)]) == [False]:
                return []
            if ends:
                for write in self.saved_with_end:
                    write(connection, after)
            if rematch and after.rematch_id == rematch.id:
                return [after, self._insert(connection, rematch)]
            return [after]

        async def save_and_publish() -> Match | None:
            event = self._cluster.event_for(_topics(after) + (_topics(rematch) if rematch else []))
            if ends or rematch:
                saved = await self._database.write(save_with_what_follows, event)
            else:  # it touches no other match and no person, so it needs no write lock
                was_saved = await self._database.write_together(_save, (change, action), event)
                saved = [after] if was_saved else []
            # After these changes, even the tab that asked has work for its watcher.
            wakes_all = ends or after.hints is not before.hints or after.mode is Mode.INVITE
            for match in saved:
                self._publish(match, by=None if wakes_all else tab)
                for observer in self.change_observers:
                    observer(before if match is after else None, match, tab)
            return saved[0] if saved else None

        # The caller may be cancelled in mid-write; the watchers must still be told.
        return await asyncio.shield(save_and_publish())

    def _insert(self, connection: Connection, match: Match) -> Match:
        if match.is_live:
            match = match._replace(waits_until=self._clock.now() + LONGEST_WAIT)
        match = self._beginning(connection, match)
        stored.add(connection, match, self._clock.now())
        return match

    def _beginning(self, connection: Connection, match: Match) -> Match:
        now = self._clock.now()
        match = match._replace(played_at=now).counting(now, now)
        for add_to in self.at_start:
            match = add_to(connection, match)
        return match

    def _publish(self, match: Match, by: Caller | None) -> Match:
        """Wakes this worker's watchers. The other workers were told by the commit itself."""
        own_topic, *others = _topics(self._add_to_cache(match))
        self._bus.wake([own_topic], by, news=match)
        self._bus.wake(others, by)
        for observer in self.observers:
            observer(match)
        return match

    def _cached(self, match_id: str, people: Set[str] | None) -> Match | None:
        match = self._unfinished.get(match_id) or self._finished.get(match_id)
        return match if match and (people is None or people & match.people) else None

    def _add_to_cache(self, match: Match) -> Match:
        if match.ending:
            self._unfinished.pop(match.id, None)
            self._finished[match.id] = match
        else:
            self._finished.pop(match.id, None)
            self._unfinished[match.id] = match
        return match

    def _forget(self, match_id: str) -> None:
        self._unfinished.pop(match_id, None)
        self._finished.pop(match_id, None)


def _topics(match: Match) -> list[str]:
    """Its own, and then those of its people if the queue or the lobby shows the change."""
    shown_elsewhere = match.version == 0 or match.mode.is_local or match.at_own_pace
    has_result = match.ending and match.mode is Mode.ONLINE
    return [match.id, *match.people] if shown_elsewhere or has_result else [match.id]


def _set_ups(match: Match) -> list[Json]:
    return [player.setup for player in match.players]


def _save(connection: Connection, items: list[tuple[stored.Change, Action | None]]) -> list[bool]:
    """Saves each change with its action, unless it is stale or a repeat. Says which were saved."""
    asked = [action for _, action in items if action]
    repeats = actions.outcomes(connection, asked) if asked else {}
    results = iter(stored.save(connection, [change for change, by in items if by not in repeats]))
    saved = [by not in repeats and next(results) for _, by in items]
    actions.record(
        connection,
        {by: after.rematch_id or after.id for (_, after), by in compress(items, saved) if by},
    )
    return saved
