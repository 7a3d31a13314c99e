"""Works out how well each finished game was played, in the background, and saves that.

A person's games are graded one at a time, the latest first. The `result` table says which are still
due, so work that a restart cut short resumes when that player next ends a game or opens the record.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor
from functools import partial
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from battleship_app.coach.record import result_queries
from battleship_app.coach.reviews import Reviews
from battleship_app.computer.catalogue import COMPUTERS
from battleship_app.computer.protocol import Assessment
from battleship_app.core import topics
from battleship_app.core.database.database import StorageFault
from battleship_app.core.rate_limit import TooFast
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal
from battleship_app.games.match import Match
from battleship_app.games.protocol import Seat
from battleship_app.play.match.match_store import MatchStore

MOST_PEOPLE = 10_000
"""Past this, a player's games wait until they next ask."""
MOST_EXTRA_JOBS = 400
"""Jobs besides the one for each person."""
MOST_AT_ONCE = 10
"""Of each group: the hunts of one contest, games that are slow to analyse, and other games."""
MOST_HELD = 200
RETRY_SECONDS = 5

_TEMPORARY_FAULTS = StorageFault, TooFast, BrokenExecutor

AfterCommit = Callable[[], None]

log = logging.getLogger(__name__)


class Grading(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)
        self._reviews = runtime.service(Reviews)
        self._people_due: set[str] = set()
        self._people_under_way: set[str] = set()
        self._someone_is_due = asyncio.Event()
        self._jobs: dict[str, asyncio.Task[None]] = {}
        self._held: dict[str, Match] = {}
        """Games that have just ended, so that one which is reset at once is still graded."""
        self._semaphores = WeakValueDictionary[tuple[str | None, bool], asyncio.Semaphore]()
        self.save_steps: list[
            Callable[[Connection, str, Assessment | None], AfterCommit | None]
        ] = []
        """Each runs in the transaction that saves a grade, and gets the match's id.

        The assessment is None if the game could not be graded.
        """

    def note_end(self, match: Match) -> None:
        if result_queries.counts(match):
            self._held[match.id] = match
            if len(self._held) > MOST_HELD:
                del self._held[next(iter(self._held))]
            for person_id in filter(None, (match.account_id, *match.people)):
                self._bus.publish(topics.record(person_id))
                self.catch_up(person_id)

    def catch_up(self, person_id: str) -> None:
        """Has `keep_grading` go through all of this person's ungraded games."""
        if len(self._people_due) + len(self._people_under_way) < MOST_PEOPLE:
            self._people_due.add(person_id)
            self._someone_is_due.set()

    def grade_now(self, match_id: str, seat: Seat) -> None:
        """Starts on one game, without waiting for its player's other games."""
        self.start_job(_job_name(match_id, seat), partial(self._grade, match_id, seat))

    def start_job(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        """Runs `work` in the background, and again after each temporary fault.

        Does nothing if a job of that name is running, or too many are. Callers ask again later.
        """

        def log_failure(job: asyncio.Task[None]) -> None:
            if not job.cancelled() and (error := job.exception()):
                log.error("The job '%s' failed", name, exc_info=error)

        has_room = len(self._jobs) < len(self._people_under_way) + MOST_EXTRA_JOBS
        if has_room and name not in self._jobs:
            self._job(name, work).add_done_callback(log_failure)

    async def keep_grading(self) -> None:
        """Each person has a task, so that nobody waits for the whole of another's slow game."""
        async with asyncio.TaskGroup() as group:
            while await self._someone_is_due.wait():
                self._someone_is_due.clear()
                for person_id in self._people_due - self._people_under_way:
                    self._people_under_way.add(person_id)
                    group.create_task(self._grade_all(person_id))

    def close(self) -> None:
        for job in self._jobs.values():
            job.cancel()

    async def _grade_all(self, person_id: str) -> None:
        try:
            while person_id in self._people_due:
                self._people_due.remove(person_id)
                await self._retrying(partial(self._grade_latest, person_id))
        finally:
            self._people_under_way.remove(person_id)

    async def _grade_latest(self, person_id: str) -> None:
        if due := await self._database.read(
            lambda db: result_queries.latest_ungraded(db, person_id)
        ):
            await self._job(_job_name(*due), partial(self._grade, *due))
            self._people_due.add(person_id)

    def _job(self, name: str, work: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        """The running job of that name, or a new one."""
        if name not in self._jobs:
            self._jobs[name] = asyncio.create_task(self._retrying(work))
            self._jobs[name].add_done_callback(lambda _: self._jobs.pop(name))
        return self._jobs[name]

    async def _retrying(self, work: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                return await work()
            except _TEMPORARY_FAULTS:
                await self._clock.sleep(RETRY_SECONDS)

    async def _grade(self, match_id: str, seat: Seat) -> None:
        try:
            assessment = await self._assess(match_id, seat)
        except _TEMPORARY_FAULTS:
            raise
        except Refusal:  # it has been deleted, is damaged, or cannot be analysed
            assessment = None
        except Exception:
            log.exception("Match %s could not be graded", match_id)
            assessment = None

        def save(connection: Connection) -> tuple[str | None, list[AfterCommit | None]]:
            person_id = result_queries.save_grade(connection, match_id, seat, assessment)
            return person_id, [step(connection, match_id, assessment) for step in self.save_steps]

        person_id, after_commit = await self._database.write(save)
        self._held.pop(match_id, None)
        if person_id:
            self._bus.publish(topics.record(person_id))
        for announce in filter(None, after_commit):
            announce()

    async def _assess(self, match_id: str, seat: Seat) -> Assessment | None:
        match = self._held.get(match_id) or await self._match_store.read(match_id)
        analyst = COMPUTERS[match.kind].analyst
        if not (match.game and match.log):
            return None
        view = match.game.reveal()
        group = match.contest_id, analyst.is_slow(view)
        async with self._semaphores.setdefault(group, asyncio.Semaphore(MOST_AT_ONCE)):
            first_stage = await self._reviews.first_stage(match)
            task = partial(analyst.assess, view, match.log, first_stage, seat)
            return await self._process_pool.run_when_idle(match.kind, task)


def _job_name(match_id: str, seat: Seat) -> str:
    return f"grade {match_id} {seat.value}"
