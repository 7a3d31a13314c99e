"""Makes the moves that nobody clicks: the computer's, and those of a clock that has run out.

What is due follows from the saved match alone. So after a crash, loading a match schedules its move
again, and if two workers both make it, only one commits.
"""

import asyncio
import logging
from collections.abc import Coroutine
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from battleship_app.computer.catalogue import COMPUTERS
from battleship_app.computer.levels import Level
from battleship_app.core.caller import Caller
from battleship_app.core.database.database import StorageFault
from battleship_app.core.fair_queue import Client, Priority, QueueFull
from battleship_app.core.presence import Span
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal
from battleship_app.games.forfeits import end_placing, time_out
from battleship_app.games.match import Match, Mode
from battleship_app.play.match.match_store import MatchStore, NoSuchGame, Rule
from battleship_app.play.match.new_match import CouldNotDraw, SetUps

RETRY_SECONDS = 1

log = logging.getLogger(__name__)


@dataclass
class _Job:
    match: Match
    client: Client
    task: asyncio.Task[None] = field(init=False)


class AutoMoves(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)
        self._set_ups = runtime.service(SetUps)
        self._computer_pause = self._settings.computer_pause_ms / 1000
        self._jobs: dict[str, _Job] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._presence.observers.append(self._update_client)

    def schedule(self, match: Match) -> None:
        """Starts the job for whatever is due in this match, and cancels the one before."""
        if job := self._jobs.get(match.id):
            if job.match.version >= match.version:
                return
            if _only_postpones(job.match, match):  # its timer will wake early, and sleep again
                job.match = match
                return
            self._jobs.pop(match.id).task.cancel()
        if match.computer_to_move or match.clock_runs:
            self._jobs[match.id] = job = _Job(match, Client(person=min(match.people)))
            self._update_client(match.id)
            job.task = self._start(self._run_job(job))

    def is_scheduled(self, match_id: str) -> bool:
        return match_id in self._jobs

    def save_time_shown(self, tab: Caller, match: Match, shown: Span) -> None:
        """Saves the time that a local match was on screen, once its last tab has left."""

        async def save_time() -> None:
            with suppress(Refusal):
                await self._match_store.change(tab, match.id, lambda same: same, span=shown)

        if match.mode is not Mode.ONLINE:
            self._start(save_time())

    def _update_client(self, match_id: str) -> None:
        """Queues the computer's move under the address of a tab on its game, or else last."""
        if job := self._jobs.get(match_id):
            tabs = [tab for tab in self._presence.visitors(match_id) if isinstance(tab, Caller)]
            job.client.address = tabs[0].address if tabs else ""
            job.client.priority = Priority.ON_SCREEN if tabs else Priority.OFF_SCREEN

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)  # the loop holds its tasks only weakly
        task.add_done_callback(self._tasks.discard)
        return task

    async def _run_job(self, job: _Job) -> None:
        match = job.match
        act = self._move_computer if match.computer_to_move else self._run_clock
        try:
            while True:
                try:
                    return await act(job)
                except QueueFull:  # not logged, or a flood would fill the log
                    await self._clock.sleep(RETRY_SECONDS)
                except (StorageFault, BrokenExecutor, CouldNotDraw, MemoryError) as fault:
                    log.warning("A move in match %s will be tried again: %s", match.id, fault)
                    await self._clock.sleep(RETRY_SECONDS)
        except NoSuchGame:
            pass  # reset meanwhile
        except Exception:
            log.exception("No move could be made in match %s", match.id)
        finally:
            if self._jobs.get(match.id) is job:
                del self._jobs[match.id]

    async def _move_computer(self, job: _Job) -> None:
        match = job.match
        assert match.game is not None
        seat = match.to_act
        choose_move = COMPUTERS[match.kind].choose_move
        level = Level(match.computer_to_move)
        seed = self._rng.getrandbits(64)
        move, _ = await asyncio.gather(
            self._process_pool.run(
                match.kind, choose_move, match.game.view(seat), seat, level, seed, client=job.client
            ),
            self._clock.sleep(self._computer_pause),
        )

        def play(now: Match) -> Match:
            return now.play(seat, move) if now.log == match.log and not now.ending else now

        await self._match_store.change_as_server(match.id, play)

    async def _run_clock(self, job: _Job) -> None:
        while self._jobs.get(job.match.id) is job and self._match_store.span(job.match):
            if left := self._match_store.timed(job.match).seconds_left:
                await self._clock.sleep(left)
            else:
                rule = self._time_out if job.match.game else await self._end_placing(job.match.id)
                # A player whose worker has just died could not have moved.
                await self._cluster.wait_for_leases()
                known = job.match.version
                changed = await self._match_store.change_as_server(job.match.id, rule)
                if changed.version < known:  # the database was restored from a backup
                    return
                self.schedule(changed)

    async def _end_placing(self, match_id: str) -> Rule:
        """The rule that ends placing, with each seat's draft completed at random."""
        match = await self._match_store.read(match_id)
        return partial(end_placing, set_ups=await self._set_ups.complete_drafts(match))

    def _time_out(self, match: Match) -> Match:
        mover = match.player(match.to_act).person_id or ""
        is_here = self._presence.seen_lately(match.id, mover)
        return time_out(match, self._rng, is_away=match.mode is Mode.ONLINE and not is_here)


def _only_postpones(before: Match, after: Match) -> bool:
    """Whether an online game's job can go on, since the change brings its deadline no nearer.

    If each change restarted the job, a player could put off the end of placing by moving ships
    while the fleets are drawn.
    """
    return (
        after.mode is Mode.ONLINE
        and after.clock_runs
        and (before.game is None) == (after.game is None)
    )
