"""The queue of review work. One short turn runs at a time, and only when no live game waits.

Clients take turns.
"""

import asyncio
import logging
from collections import deque
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from functools import partial
from time import perf_counter

from battleship_app.computer.protocol import Task
from battleship_app.games.protocol import Json
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.bus import Bus
from battleship_app.services.runtime.clock import Clock
from battleship_app.services.runtime.fair_queue import Client, QueueFull, RoundRobin
from battleship_app.services.runtime.process_pool import ProcessPool
from battleship_app.storage import reviews
from battleship_app.storage.database import Database, StorageFault

MOST_WAITING = 200
TASKS_A_REPORT = 8
TASKS_A_TURN, TURN_SECONDS = 16, 0.03
"""Quick tasks go to the pool together, since each trip there costs the event loop a millisecond."""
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
    """Its priority counts before `rank`: OFF_SCREEN waits for every stage that was asked for."""


class ReviewQueue:
    def __init__(
        self, database: Database, bus: Bus, process_pool: ProcessPool, clock: Clock
    ) -> None:
        self._database = database
        self._bus = bus
        self._process_pool = process_pool
        self._clock = clock
        self._stages = RoundRobin[Stage]()
        self._working: asyncio.Task[None] | None = None
        self.failed: deque[str] = deque(maxlen=MOST_WAITING)
        """Ids of the matches whose review raised an error that a retry would not fix."""

    def progress(self, match_id: str) -> dict[str, float]:
        """The progress, from 0 to 1, of each of the match's stages that is queued."""
        own = (stage for stage in self._stages.jobs if stage.match_id == match_id)
        return {stage.name: len(stage.results) / max(1, len(stage.tasks)) for stage in own}

    def add(self, stages: list[Stage]) -> None:
        """A full queue drops a busier client's review. If there is none, this raises QueueFull."""
        new = [stage for stage in stages if stage.name not in self.progress(stage.match_id)]
        self._stages.jobs += new
        while len(self._stages.jobs) > MOST_WAITING:
            if (dropped := self._stages.to_drop()) in new:
                for stage in new:
                    self._stages.discard(stage)
                raise QueueFull("reviews")
            for stage in [each for each in self._stages.jobs if each.match_id == dropped.match_id]:
                self._finish(stage)  # a page that still shows it will ask again
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())

    def hurry(self, match_id: str, client: Client) -> None:
        """Gives this client the match's stages that were waiting at a lower priority."""
        for stage in self._stages.jobs:
            if stage.match_id == match_id and client.priority < stage.client.priority:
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
            self._stages.end_turn(stage.client)

    def _next(self) -> Stage | None:
        stages = self._stages.jobs
        first = min(map(_urgency, stages), default=None)
        return self._stages.first(stage for stage in stages if _urgency(stage) == first)

    async def _advance(self, stage: Stage) -> None:
        if (done := len(stage.results)) < len(stage.tasks):
            some = partial(_run_some, stage.tasks[done : done + TASKS_A_TURN], TURN_SECONDS)
            stage.results += await self._process_pool.run_when_idle(stage.kind, some)
            if not done or done // TASKS_A_REPORT < len(stage.results) // TASKS_A_REPORT:
                self._bus.wake([topics.review(stage.match_id)])
        else:
            await self._database.write(
                lambda db: reviews.save(db, stage.match_id, stage.name, stage.results)
            )
            self._finish(stage)

    def _finish(self, stage: Stage) -> None:
        self._stages.discard(stage)
        self._bus.publish(topics.review(stage.match_id))


def _run_some(tasks: list[Task], seconds: float) -> list[Json]:
    """The first, and then more until the time is up."""
    deadline, results = perf_counter() + seconds, []
    for task in tasks:
        results.append(task())
        if perf_counter() >= deadline:
            break
    return results


def _urgency(stage: Stage) -> tuple[int, int]:
    return stage.client.priority, stage.rank
