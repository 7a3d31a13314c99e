"""The queue of review work. One short turn runs at a time, and only when no live game waits.

Games that are slow to analyse have a line of their own, which gets a fixed share of the time while
others wait. Within each line, clients take turns.
"""

import asyncio
import logging
from collections import deque
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from functools import partial
from time import perf_counter

from battleship_app.coach import review_queries
from battleship_app.computer.protocol import Task
from battleship_app.core import topics
from battleship_app.core.database.database import StorageFault
from battleship_app.core.fair_queue import Client, QueueFull, RoundRobin
from battleship_app.core.runtime import Runtime, Service
from battleship_app.games.protocol import Json

MOST_QUEUED = 200
"""Stages in each line."""
TASKS_A_REPORT = 8
"""Pages are told of a stage's progress each time that this many more tasks are done."""
TASKS_A_TURN, TURN_SECONDS = 16, 0.03
"""Quick tasks go to the pool together, since each trip there costs the event loop a millisecond."""
QUICK_TO_SLOW = 3
"""While both lines have work, the seconds that quick games get for each that slow ones get."""
RETRY_SECONDS = 1

log = logging.getLogger(__name__)


@dataclass
class Stage:
    match_id: str
    kind: str
    name: str
    rank: int
    """Every review's first stage goes before any review's second."""
    tasks: list[Task]
    results: list[Json] = field(default_factory=list)
    client: Client = field(default_factory=Client)
    """Stages are ordered by their client's priority first, and then by `rank`."""
    is_slow: bool = False

    @property
    def is_done(self) -> bool:
        return len(self.results) == len(self.tasks)


class ReviewQueue(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._quick, self._slow = RoundRobin[Stage](), RoundRobin[Stage]()
        self._owed_to_quick = 0.0
        """The seconds that quick games may take before the next turn of a slow one."""
        self._working: asyncio.Task[None] | None = None
        self.failed: deque[str] = deque(maxlen=MOST_QUEUED)
        """Ids of the matches whose review raised an error that a retry would not fix."""

    def stages_of(self, match_id: str) -> dict[str, Stage]:
        """Those that are queued, by name."""
        queued = self._quick.jobs + self._slow.jobs
        return {stage.name: stage for stage in queued if stage.match_id == match_id}

    def progress(self, match_id: str) -> dict[str, float]:
        """The progress, from 0 to 1, of each of the match's stages that is queued."""
        own = self.stages_of(match_id).values()
        return {stage.name: len(stage.results) / max(1, len(stage.tasks)) for stage in own}

    def add(self, stages: list[Stage]) -> None:
        """Queues one match's stages.

        A full line drops a busier client's review. If there is none, this raises QueueFull.
        """
        new = [stage for stage in stages if stage.name not in self.stages_of(stage.match_id)]
        line = self._line_of(stages[0])
        line.jobs += new
        while len(line.jobs) > MOST_QUEUED:
            if (dropped := line.to_drop()) in new:
                for stage in new:
                    line.discard(stage)
                raise QueueFull("reviews")
            for stage in self.stages_of(dropped.match_id).values():
                self._finish(stage)  # a page that still shows it will ask again
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())

    def hurry(self, match_id: str, client: Client) -> None:
        """Gives this client the match's stages that were waiting at a lower priority."""
        for stage in self.stages_of(match_id).values():
            if client.priority < stage.client.priority:
                stage.client = client

    def close(self) -> None:
        if self._working:
            self._working.cancel()

    async def _work(self) -> None:
        while stage := self._next():
            try:
                await self._advance(stage)
            except (StorageFault, BrokenExecutor, QueueFull):
                await self._clock.sleep(RETRY_SECONDS)
            except Exception:
                log.exception("Match %s could not be reviewed", stage.match_id)
                self.failed.append(stage.match_id)
                self._finish(stage)
            self._line_of(stage).end_turn(stage.client)

    def _line_of(self, stage: Stage) -> RoundRobin[Stage]:
        return self._slow if stage.is_slow else self._quick

    def _next(self) -> Stage | None:
        quick, slow = _first_in(self._quick), _first_in(self._slow)
        return (quick or slow) if self._owed_to_quick > 0 else (slow or quick)

    async def _advance(self, stage: Stage) -> None:
        if not stage.is_done:
            done = len(stage.results)
            some = partial(_run_some, stage.tasks[done : done + TASKS_A_TURN], TURN_SECONDS)
            results, seconds = await self._process_pool.run_when_idle(stage.kind, some)
            stage.results += results
            if stage.is_slow:
                self._owed_to_quick = QUICK_TO_SLOW * seconds
            else:
                self._owed_to_quick -= seconds
            if not done or done // TASKS_A_REPORT < len(stage.results) // TASKS_A_REPORT:
                self._bus.wake([topics.review(stage.match_id)])
        if stage.is_done:
            # Every game gets the first stage, and it is large, so only the latest are stored.
            save = review_queries.keep if stage.rank else review_queries.cache
            await self._database.write(
                lambda db: save(db, stage.match_id, stage.name, stage.results)
            )
            self._finish(stage)

    def _finish(self, stage: Stage) -> None:
        self._line_of(stage).discard(stage)
        self._bus.publish(topics.review(stage.match_id))


def _run_some(tasks: list[Task], seconds: float) -> tuple[list[Json], float]:
    """Runs one task, and more until the time is up. Returns their results and the time taken."""
    began, results = perf_counter(), []
    for task in tasks:
        results.append(task())
        if perf_counter() - began >= seconds:
            break
    return results, perf_counter() - began


def _first_in(line: RoundRobin[Stage]) -> Stage | None:
    first = min(map(_urgency, line.jobs), default=None)
    return line.first(stage for stage in line.jobs if _urgency(stage) == first)


def _urgency(stage: Stage) -> tuple[int, int]:
    return stage.client.priority, stage.rank
