"""The one path by which a match changes: load, apply, commit, then publish."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import Callable, Set
from contextlib import suppress
from datetime import timedelta
from itertools import compress

from sqlalchemy import Connection

from battleship_app.errors import Refusal
from battleship_app.games.hunts import require_in_time
from battleship_app.games.match import Match, Mode
from battleship_app.games.match_view import MatchView, view_for
from battleship_app.services.caller import Action, Caller
from battleship_app.services.online import ratings
from battleship_app.services.runtime.presence import Span
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.storage import actions
from battleship_app.storage import matches as stored
from battleship_app.storage.database import Work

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
    nothing is refused without a fresh load.
    """

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._cache: OrderedDict[str, Match] = OrderedDict()
        self._finished: deque[str] = deque()
        self.observers: list[Callable[[Match], None]] = []
        """Each is called with every match that this worker saves."""

    async def load(self, tab: Caller, match_id: str) -> Match:
        """The match as the database has it. Raises NoSuchGame, DamagedGame or StorageFault."""
        return await self._load(match_id, tab.people, None)

    async def latest(self, tab: Caller, match_id: str, version: int | None = None) -> Match:
        """Like `load`, but starting from the cache. If that has `version`, nothing is read."""
        known = self._cached(tab, match_id)
        if known and known.version == version:
            return known
        return await self._load(match_id, tab.people, known)

    async def read(self, match_id: str) -> Match:
        """For the server's own use: the latest state of anyone's match. Raises as `load` does."""
        return await self._load(match_id, None, self._cache.get(match_id))

    def span(self, match: Match) -> Span | None:
        """The period in which the match's time has been running, or None if it is stopped.

        A local match runs while it is on a screen, and an online one while the server works.
        """
        return (
            self._outages.uptime() if match.mode is Mode.ONLINE else self._presence.span(match.id)
        )

    def timed(self, match: Match, span: Span | None = None) -> Match:
        """The match with its clocks counted up to now."""
        if not (span := span or self.span(match)):
            return match
        return match.counting(max(span[0], self._outages.uptime()[0]), span[1])

    def view(self, match: Match, tab: Caller) -> MatchView:
        return view_for(self.timed(match), tab.person_in(match))

    def unseated(self, match: Match, tab: Caller) -> Match:
        """A new match, made to wait for both its players if it is online.

        A caller with no socket is a program. It has no pages to be on, so it is seated at once.
        """
        if match.mode is Mode.ONLINE and tab.socket_id:
            return match._replace(waits_until=self._clock.now() + LONGEST_WAIT)
        return match

    async def seat_players(self, match: Match) -> bool:
        """Begins a match that waited, unless it has changed since. Raises AlreadyPlaying."""

        def save(connection: Connection) -> Match | None:
            begun = self._beginning(connection, match._replace(waits_until=None))
            change = stored.Change(match, begun._replace(version=match.version + 1))
            return change.after if stored.seat_players(connection, change) else None

        async def save_and_publish() -> bool:
            saved = await self._database.write(save, self._cluster.event_for([match.id]))
            return bool(saved and self._publish(saved, by=None))

        return await asyncio.shield(save_and_publish())

    async def add(
        self,
        match: Match,
        first: Work[None] = lambda _: None,
        action: Action | None = None,
        then: Work[None] = lambda _: None,
    ) -> Match:
        """Save a new match. `first` and `then` run in the same transaction, and can refuse it."""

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

        def apply(before: Match) -> Match | None:
            timed = self.timed(before, span)
            after = rule(timed)
            if len(after.log) > len(before.log):
                require_in_time(before, self._clock.now())
            return None if after is (before if span else timed) else after

        if before := self._cached(tab, match_id):
            after = None
            with suppress(Refusal):
                after = apply(before)
            if after and (saved := await self._commit(tab, before, after, rematch)):
                return saved
        # A commit fails only for a repeat, or if another change succeeded. So this loop ends.
        while True:
            before = await self.load(tab, match_id)
            if (after := apply(before)) is None:
                return before
            if saved := await self._commit(tab, before, after, rematch):
                return saved
            if tab.action:
                await self._database.read(lambda db: actions.require_new(db, tab.action))

    async def delete_series(self, tab: Caller, match_id: str, version: int | None) -> bool:
        """Delete the match and its series, unless it is no longer at `version`."""

        def delete(connection: Connection) -> list[str]:
            if gone := stored.delete_series(connection, match_id, version):
                actions.claim(connection, tab.action, match_id)
            return gone

        gone = await self._database.write(delete)
        for each in gone:
            self._cache.pop(each, None)
        self._bus.publish(*gone, by=tab)
        self._bus.publish(*tab.people)
        return bool(gone)

    async def _load(self, match_id: str, people: Set[str] | None, known: Match | None) -> Match:
        try:
            match = await self._database.read(lambda db: stored.load(db, match_id, people, known))
        except stored.DamagedGame:
            self._cache.pop(match_id, None)
            raise
        if match is None:
            raise NoSuchGame
        return self._add_to_cache(match)

    async def _commit(
        self, tab: Caller, before: Match, after: Match, rematch: Match | None
    ) -> Match | None:
        played_at = before.played_at if len(after.log) == len(before.log) else self._clock.now()
        after = after._replace(version=before.version + 1, played_at=played_at)
        ends = bool(after.ending and not before.ending)
        change = stored.Change(before, ratings.with_new_ratings(after) if ends else after)

        def save_with_what_follows(connection: Connection) -> list[Match]:
            if _save(connection, [(change, tab.action)]) == [False]:
                return []
            if ends:
                ratings.record(connection, change.after)
            if rematch and after.rematch_id == rematch.id:
                return [change.after, self._insert(connection, rematch)]
            return [change.after]

        async def save_and_publish() -> Match | None:
            event = self._cluster.event_for(_topics(after) + (_topics(rematch) if rematch else []))
            if ends or rematch:
                saved = await self._database.write(save_with_what_follows, event)
            else:  # it touches no other match and no person, so it needs no write lock
                was_saved = await self._database.write_together(_save, (change, tab.action), event)
                saved = [after] if was_saved else []
            for match in saved:
                # The end starts work in every watcher, the one of the tab that caused it too.
                self._publish(match, by=None if ends else tab)
            return saved[0] if saved else None

        # The caller may be cancelled in mid-write; the watchers must still be told.
        return await asyncio.shield(save_and_publish())

    def _insert(self, connection: Connection, match: Match) -> Match:
        match = self._beginning(connection, match)
        stored.add(connection, match, self._clock.now())
        return match

    def _beginning(self, connection: Connection, match: Match) -> Match:
        now = self._clock.now()
        return ratings.with_ratings(connection, match._replace(played_at=now).counting(now, now))

    def _publish(self, match: Match, by: Caller | None) -> Match:
        """Wakes this worker's watchers. The other workers were told by the commit itself."""
        own_topic, *others = _topics(self._add_to_cache(match))
        self._bus.wake([own_topic], by, news=match)
        self._bus.wake(others, by)
        for observer in self.observers:
            observer(match)
        return match

    def _cached(self, tab: Caller, match_id: str) -> Match | None:
        match = self._cache.get(match_id)
        return match if match and tab.people & match.people else None

    def _add_to_cache(self, match: Match) -> Match:
        if match.ending and match.id not in self._finished:
            self._finished.append(match.id)
            if len(self._finished) > CACHED_FINISHED:
                self._cache.pop(self._finished.popleft(), None)
        self._cache[match.id] = match
        self._cache.move_to_end(match.id)
        if len(self._cache) > CACHED_MATCHES:
            self._cache.popitem(last=False)
        return match


def _topics(match: Match) -> list[str]:
    """Its own, and then those of its people if the queue or the lobby shows the change."""
    shown_elsewhere = match.version == 0 or match.mode.is_local
    return [match.id, *match.people] if shown_elsewhere else [match.id]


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
