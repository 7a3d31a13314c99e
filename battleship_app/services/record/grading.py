"""Grades the games in players' records, after all other work.

A person's games are graded one at a time, the latest first. What is due follows from the rows, so
whatever a restart cuts short is taken up when that player next ends a game or opens their record.
"""

import asyncio
import logging
from concurrent.futures import BrokenExecutor
from functools import partial
from weakref import WeakValueDictionary

from battleship_app.computer.catalogue import COMPUTERS
from battleship_app.computer.protocol import Assessment, Coach
from battleship_app.errors import Refusal
from battleship_app.games.match import Match
from battleship_app.games.protocol import Seat
from battleship_app.services.caller import Caller
from battleship_app.services.play.match_store import MatchStore
from battleship_app.services.review.reviews import Reviews
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.rate_limit import TooFast
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.storage import results
from battleship_app.storage.database import StorageFault

MOST_PEOPLE = 10_000
"""Past this, a player's games wait until they next ask."""
MOST_AT_ONCE = 10
"""Of each group: the hunts of one contest, games that are slow to analyse, and other games."""
MOST_HELD = 200
RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class RecordGrading(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)
        self._reviews = runtime.service(Reviews)
        self._due: set[str] = set()
        self._under_way: set[str] = set()
        self._held: dict[str, Match] = {}
        """Games that have just ended, so that one which is reset at once is still graded."""
        self._places = WeakValueDictionary[tuple[str | None, bool], asyncio.Semaphore]()
        self._is_due = asyncio.Event()

    def catch_up(self, person_id: str) -> None:
        if len(self._due) + len(self._under_way) < MOST_PEOPLE:
            self._due.add(person_id)
            self._is_due.set()

    async def keep_grading(self) -> None:
        """Each person has a task, so that nobody waits for the whole of another's slow game."""
        async with asyncio.TaskGroup() as group:
            while await self._is_due.wait():
                self._is_due.clear()
                for person_id in self._due - self._under_way:
                    self._under_way.add(person_id)
                    group.create_task(self._grade_all(person_id))

    def note_end(self, match: Match) -> None:
        if results.counts(match):
            self._held[match.id] = match
            if len(self._held) > MOST_HELD:
                del self._held[next(iter(self._held))]
            for person_id in filter(None, (match.account_id, *match.people)):
                self._bus.publish(topics.record(person_id))
                self.catch_up(person_id)

    async def _grade_all(self, person_id: str) -> None:
        try:
            while person_id in self._due:
                self._due.remove(person_id)
                try:
                    if await self._grade_latest(person_id):
                        self._due.add(person_id)
                except (StorageFault, TooFast, BrokenExecutor):
                    self._due.add(person_id)
                    await self._clock.sleep(RETRY_SECONDS)
        finally:
            self._under_way.remove(person_id)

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
        self._held.pop(match_id, None)
        self._bus.publish(topics.record(person_id))
        return True

    async def _assess(self, tab: Caller, match_id: str, seat: Seat) -> Assessment:
        match = self._held.get(match_id) or await self._match_store.latest(tab, match_id)
        analyst = COMPUTERS[match.kind].analyst
        if not (match.game and match.log and isinstance(analyst, Coach)):
            return Assessment()
        view = match.game.reveal()
        group = match.contest_id, analyst.is_slow(view)
        async with self._places.setdefault(group, asyncio.Semaphore(MOST_AT_ONCE)):
            graded = await self._reviews.grade_unseen(match)
            task = partial(analyst.assess, view, match.log, graded, seat)
            return await self._process_pool.run_when_idle(match.kind, task)
