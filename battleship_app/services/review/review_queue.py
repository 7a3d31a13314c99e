"""The queue of review work. One short task runs at a time, and only when no live game waits."""

import asyncio
import logging
from collections import deque
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from datetime import timedelta

from battleship_app.computer.protocol import Task
from battleship_app.games.protocol import Json
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.bus import Bus
from battleship_app.services.runtime.clock import Clock
from battleship_app.services.runtime.process_pool import ProcessPool
from battleship_app.services.runtime.rate_limit import TooFast
from battleship_app.storage import reviews
from battleship_app.storage.database import Database, StorageFault

MOST_WAITING = 200
TASKS_A_REPORT = 8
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


class ReviewQueue:
    def __init__(
        self, database: Database, bus: Bus, process_pool: ProcessPool, clock: Clock
    ) -> None:
        self._database = database
        self._bus = bus
        self._process_pool = process_pool
        self._clock = clock
        self._stages: list[Stage] = []
        self._working: asyncio.Task[None] | None = None
        self.failed: deque[str] = deque(maxlen=MOST_WAITING)
        """Ids of the matches whose review raised an error that a retry would not fix."""

    def progress(self, match_id: str) -> dict[str, float]:
        """The progress, from 0 to 1, of each of the match's stages that is queued."""
        own = (stage for stage in self._stages if stage.match_id == match_id)
        return {stage.name: len(stage.results) / max(1, len(stage.tasks)) for stage in own}

    def add(self, stages: list[Stage]) -> None:
        """Raises TooFast if the queue is full."""
        new = [stage for stage in stages if stage.name not in self.progress(stage.match_id)]
        if new and len(self._stages) >= MOST_WAITING:
            raise TooFast("reviews are waiting", timedelta(seconds=10))
        self._stages += new
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())

    def close(self) -> None:
        if self._working:
            self._working.cancel()

    async def _work(self) -> None:
        while self._stages:
            stage = min(self._stages, key=lambda each: each.rank)
            try:
                await self._advance(stage)
            except (StorageFault, BrokenExecutor):
                await self._clock.sleep(RETRY_SECONDS)
            except Exception:
                log.exception("Match %s could not be reviewed", stage.match_id)
                self.failed.append(stage.match_id)
                self._finish(stage)

    async def _advance(self, stage: Stage) -> None:
        if (done := len(stage.results)) < len(stage.tasks):
            stage.results.append(
                await self._process_pool.run_when_idle(stage.kind, stage.tasks[done])
            )
            if done % TASKS_A_REPORT == 0:
                self._bus.wake([topics.review(stage.match_id)])
        else:
            await self._database.write(
                lambda db: reviews.save(db, stage.match_id, stage.name, stage.results)
            )
            self._finish(stage)

    def _finish(self, stage: Stage) -> None:
        self._stages = [each for each in self._stages if each is not stage]
        self._bus.publish(topics.review(stage.match_id))
