"""Restarts the turn clocks of online matches, after a crash or an outage has stopped them."""

import logging

from battleship_app.core import topics
from battleship_app.core.database.database import StorageFault
from battleship_app.core.runtime import Runtime, Service
from battleship_app.play.match import match_queries, playing
from battleship_app.play.match.auto_moves import AutoMoves
from battleship_app.play.match.match_store import MatchStore, NoSuchGame

log = logging.getLogger(__name__)


class ClockRecovery(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)
        self._auto_moves = runtime.service(AutoMoves)

    async def restart_clocks(self) -> None:
        """The leader schedules the matches that no tab shows. A tab's worker schedules its own."""
        for match_id in await self._database.read(playing.all_matches):
            attended = self._auto_moves.is_scheduled(match_id) or self._presence.span(match_id)
            if self._cluster.is_leader and not attended:
                await self._restart_clock(match_id)

    async def _restart_clock(self, match_id: str) -> None:
        """Raises only in an outage, so that one bad match does not hold up the others."""
        try:
            self._auto_moves.schedule(await self._match_store.read(match_id))
        except (match_queries.DamagedGame, NoSuchGame):
            freed = await self._database.write(lambda db: match_queries.abort_damaged(db, match_id))
            self._bus.publish(match_id, *map(topics.pending_games, freed))
        except StorageFault:
            if self._database.outage:
                raise
        except Exception:
            log.exception("Match %s could not be loaded", match_id)
