"""Background tasks: recovering after an outage, and deleting expired rows."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta

from battleship_app.services.caller import Caller
from battleship_app.services.play.auto_moves import AutoMoves
from battleship_app.services.play.match_store import MatchStore, NoSuchGame
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.storage import (
    accounts,
    actions,
    contests,
    invites,
    matches,
    moderation,
    people,
    playing,
    rate_limits,
    social_requests,
    unseated_games,
)
from battleship_app.storage.database import StorageFault, Work

SWEEP_EVERY = timedelta(minutes=10)
SWEEP_AFTER = timedelta(days=30)
CONTESTS_KEPT = timedelta(days=365)
REPORTS_KEPT = timedelta(days=30)
"""After they are closed."""
CATCH_UP_SECONDS = 2
"""The pause between rounds while an outage lasts."""

log = logging.getLogger(__name__)


class Housekeeping(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)
        self._auto_moves = runtime.service(AutoMoves)
        self.also_due: list[Callable[[], Awaitable[None]]] = []
        """Each is awaited after every sweep."""

    async def keep_catching_up(self) -> None:
        """After each outage, reschedules the clocks and makes every watcher read again.

        While the channel is down the outage goes on, so this is how other workers' moves arrive.
        While the database is down each probe fails, and so asks for another round.
        """
        while True:
            await self._outages.wait()
            await self._outages.probe_database()
            with suppress(StorageFault):
                await self._restart_clocks()
            await self._bus.wake_all(self._clock)
            await self._clock.sleep(CATCH_UP_SECONDS)

    async def keep_sweeping(self) -> None:
        while True:
            self._limits.forget_idle()
            with suppress(StorageFault):
                if self._cluster.is_leader:
                    await self.sweep()
            await self._clock.sleep(SWEEP_EVERY.total_seconds())

    async def sweep(self) -> None:
        """Restarts the clocks that a restart stopped, and deletes expired and abandoned rows."""
        await self._restart_clocks()
        now = self._clock.now()
        long_ago = now - SWEEP_AFTER
        # Each does one small batch, and returns whether more may be left.
        sweeps: list[Work[bool]] = [
            lambda db: accounts.sweep(db, now),
            lambda db: rate_limits.sweep(db, now),
            lambda db: invites.sweep(db, now),
            lambda db: unseated_games.sweep(db, now),
            lambda db: moderation.sweep(db, now, now - REPORTS_KEPT),
            lambda db: social_requests.sweep(db, long_ago),
            lambda db: matches.sweep(db, long_ago),
            lambda db: contests.sweep(db, long_ago, now - CONTESTS_KEPT),
            lambda db: actions.sweep(db, long_ago),
            lambda db: people.sweep(db, long_ago),
        ]
        for sweep in sweeps:
            while await self._database.write(sweep):
                pass
        for work in self.also_due:
            await work()

    async def _restart_clocks(self) -> None:
        """Schedules the online matches that no tab shows.

        A tab's own worker schedules the others.
        """
        for match_id, person_id in (await self._database.read(playing.all_matches)).items():
            attended = self._auto_moves.is_scheduled(match_id) or self._presence.span(match_id)
            if self._cluster.is_leader and not attended:
                await self._restart_clock(match_id, Caller(person_id, "sweeper"))

    async def _restart_clock(self, match_id: str, tab: Caller) -> None:
        """Only an outage keeps it from going on to the next match."""
        try:
            self._auto_moves.schedule(await self._match_store.latest(tab, match_id))
        except (matches.DamagedGame, NoSuchGame):  # the second, if a seat has been lost
            freed = await self._database.write(lambda db: matches.abort_damaged(db, match_id))
            self._bus.publish(match_id, *map(topics.pending_games, freed))
        except StorageFault:
            if self._database.outage:
                raise
        except Exception:
            log.exception("Match %s could not be loaded", match_id)
