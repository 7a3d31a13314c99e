"""Works out a finished hunt's skill and luck, and a daily fleet's par, in the background."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor
from functools import partial
from statistics import fmean

from sqlalchemy import Connection

from battleship_app.computer.catalogue import COMPUTERS
from battleship_app.computer.protocol import HuntAnalyst, HuntGrade
from battleship_app.errors import Refusal
from battleship_app.games.hunts import HUNT_KIND
from battleship_app.games.match import Match, Mode
from battleship_app.services.caller import Caller
from battleship_app.services.contests.contest_codes import existing
from battleship_app.services.contests.contest_tables import ContestTables
from battleship_app.services.contests.ranking import GRADED_WITHIN
from battleship_app.services.play.match_store import MatchStore
from battleship_app.services.review.reviews import Reviews
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.rate_limit import TooFast
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.services.short_codes import read_code
from battleship_app.storage import contests, daily, hunts
from battleship_app.storage.database import StorageFault
from battleship_app.storage.hunts import Hunt
from battleship_app.storage.tables.contests import ContestRow

RETRY_SECONDS = 5
MOST_AT_ONCE = 400
"""Hunts past this are left to `catch_up`."""

_TEMPORARY_FAULTS = StorageFault, TooFast, BrokenExecutor

log = logging.getLogger(__name__)


class HuntGrading(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)
        self._reviews = runtime.service(Reviews)
        self._tables = runtime.service(ContestTables)
        self._jobs: dict[str, asyncio.Task[None]] = {}

    def grade(self, hunt: Hunt) -> None:
        """Starts on it, unless it is unfinished, graded or under way."""
        if hunt.finished and hunt.skill is None:
            self._start(hunt.match_id, partial(self._grade, hunt.match_id, hunt.person_id))

    def find_par(self, contest: ContestRow) -> None:
        self._start(contest.id, partial(self._find_par, contest))

    async def catch_up(self) -> None:
        """Grades the hunts whose worker stopped before it had."""
        since = self._clock.now() - GRADED_WITHIN
        for hunt in await self._database.read(lambda db: hunts.ungraded(db, since, MOST_AT_ONCE)):
            self.grade(hunt)

    def close(self) -> None:
        for job in self._jobs.values():
            job.cancel()

    def note_end(self, match: Match) -> None:
        if match.mode is Mode.HUNT and match.ending:
            (person_id,) = match.people
            self._bus.publish(topics.hunt(match.id), topics.own_contests(person_id))
            if match.ending.winner:
                self._start(match.id, partial(self._grade, match.id, person_id))

    def _start(self, key: str, work: Callable[[], Awaitable[None]]) -> None:
        async def keep_trying() -> None:
            while True:
                try:
                    return await work()
                except _TEMPORARY_FAULTS:
                    await self._clock.sleep(RETRY_SECONDS)
                except Refusal:
                    return None  # it has been deleted, has changed hands, or cannot be analysed
                except Exception:
                    return log.exception("%s could not be graded", key)

        if key not in self._jobs and len(self._jobs) < MOST_AT_ONCE:
            self._jobs[key] = asyncio.create_task(keep_trying())
            self._jobs[key].add_done_callback(lambda _: self._jobs.pop(key))

    async def _grade(self, match_id: str, person_id: str) -> None:
        try:
            match = await self._match_store.latest(Caller(person_id, "grading"), match_id)
            assert match.game
            results = await self._reviews.grade_unseen(match)
            grade = _analyst().grade_hunt(match.game.reveal(), results)
        except _TEMPORARY_FAULTS:
            raise
        except Exception:
            await self._note_failure(match_id, person_id)
            raise
        contest = await self._database.write(lambda db: _save(db, match_id, grade))
        self._bus.publish(topics.hunt(match_id))
        if contest and not contest.is_daily:
            self._tables.announce(contest.id, is_news=False)

    async def _note_failure(self, match_id: str, person_id: str) -> None:
        contest_id = await self._database.write(
            lambda db: hunts.note_failed_grading(db, match_id, person_id)
        )
        if code := read_code(contest_id or ""):  # a daily fleet has no table
            self._tables.announce(code, is_news=False)

    async def _find_par(self, contest: ContestRow) -> None:
        fleet = await self._database.read(lambda db: contests.fleet(db, contest.id, 1))
        if fleet.par is None:
            tasks = _analyst().par(json.loads(contest.options), json.loads(fleet.setup))
            par = fmean([await self._process_pool.run_when_idle(HUNT_KIND, task) for task in tasks])
            await self._database.write(lambda db: contests.set_par(db, contest.id, 1, par))
        self._bus.publish(topics.end_screens(contest.id))


def _analyst() -> HuntAnalyst[object]:
    analyst = COMPUTERS[HUNT_KIND].analyst
    assert isinstance(analyst, HuntAnalyst)
    return analyst


def _save(connection: Connection, match_id: str, grade: HuntGrade) -> ContestRow | None:
    """Returns its contest, or None if another worker has graded it."""
    if (hunt := hunts.find(connection, match_id)) is None or hunt.skill is not None:
        return None
    contest = existing(connection, hunt.contest_id)
    if in_spread := contest.is_daily and grade.believable:
        daily.count_in_spread(connection, hunt)
    hunts.change(connection, match_id, skill=grade.skill, luck=grade.luck, in_spread=in_spread)
    return contest
