"""Grades the games in players' records, one at a time and after all other work.

People take turns, and each one's latest game goes first. What is due follows from the rows, so
whatever a restart cuts short is taken up when that player next ends a game or opens their record.
"""

import asyncio
import logging
from concurrent.futures import BrokenExecutor
from functools import partial

from battleship_app.computer.catalogue import COMPUTERS
from battleship_app.computer.protocol import Assessment, Coach
from battleship_app.errors import Refusal
from battleship_app.games.match import Match
from battleship_app.games.protocol import Seat
from battleship_app.services.caller import Caller
from battleship_app.services.play.match_store import MatchStore
from battleship_app.services.review.reviews import Reviews
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.bus import Bus
from battleship_app.services.runtime.clock import Clock
from battleship_app.services.runtime.process_pool import ProcessPool
from battleship_app.services.runtime.rate_limit import TooFast
from battleship_app.storage import results
from battleship_app.storage.database import Database, StorageFault

MOST_PEOPLE = 10_000
"""Past this, a player's games wait until they next ask."""
RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class RecordGrading:
    def __init__(
        self,
        database: Database,
        match_store: MatchStore,
        reviews: Reviews,
        process_pool: ProcessPool,
        bus: Bus,
        clock: Clock,
    ) -> None:
        self._database = database
        self._match_store = match_store
        self._reviews = reviews
        self._process_pool = process_pool
        self._bus = bus
        self._clock = clock
        self._people: dict[str, None] = {}
        self._is_due = asyncio.Event()
        match_store.observers.append(self._note_end)

    def catch_up(self, person_id: str) -> None:
        if len(self._people) < MOST_PEOPLE:
            self._people[person_id] = None
            self._is_due.set()

    async def keep_grading(self) -> None:
        while await self._is_due.wait():
            self._is_due.clear()
            while self._people:
                del self._people[person_id := next(iter(self._people))]
                try:
                    if await self._grade_latest(person_id):
                        self.catch_up(person_id)
                except (StorageFault, TooFast, BrokenExecutor):
                    self.catch_up(person_id)
                    await self._clock.sleep(RETRY_SECONDS)

    def _note_end(self, match: Match) -> None:
        if results.counts(match):
            for person_id in filter(None, (match.account_id, *match.people)):
                self._bus.publish(topics.record(person_id))
                self.catch_up(person_id)

    async def _grade_latest(self, person_id: str) -> bool:
        """False if there was none."""
        due = await self._database.read(lambda db: results.latest_ungraded(db, person_id))
        if due is None:
            return False
        match_id, seat, seated = due
        try:
            found = await self._assess(Caller(seated or "", "grading"), match_id, seat)
        except (StorageFault, TooFast, BrokenExecutor):
            raise
        except Refusal:  # it has been deleted, or is damaged
            found = Assessment()
        except Exception:
            log.exception("Match %s could not be graded", match_id)
            found = Assessment()
        await self._database.write(lambda db: results.grade(db, match_id, seat, *found))
        self._bus.publish(topics.record(person_id))
        return True

    async def _assess(self, tab: Caller, match_id: str, seat: Seat) -> Assessment:
        match = await self._match_store.latest(tab, match_id)
        coach = COMPUTERS[match.kind].analyst
        if not (match.game and match.log and isinstance(coach, Coach)):
            return Assessment()
        graded = await self._reviews.grade_unseen(match)
        task = partial(coach.assess, match.game.reveal(), match.log, graded, seat)
        return await self._process_pool.run_when_idle(match.kind, task)
