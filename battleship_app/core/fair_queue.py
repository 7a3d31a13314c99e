"""Bounded queues for costly work, in which clients take turns.

Addresses take turns, and so do the people at one address. So a client gains nothing by using many
cookies, and a class that shares an address is still served one by one.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Coroutine, Iterable
from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

from battleship_app.core.rate_limit import TooFast

T = TypeVar("T")

RETRY_AFTER = timedelta(seconds=10)


class Priority(IntEnum):
    """Work waits for all that has a lower number."""

    ON_SCREEN = 0
    OFF_SCREEN = 1
    REVIEW = 2


@dataclass
class Client:
    """Whom a job is for. It may be changed while the job waits."""

    address: str = ""
    person: str = ""
    priority: Priority = Priority.ON_SCREEN

    @property
    def key(self) -> tuple[str, str]:
        return self.address, self.person


class QueueFull(TooFast):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} are waiting", RETRY_AFTER)


class ForClient(Protocol):
    client: Client


Job = TypeVar("Job", bound=ForClient)


class RoundRobin(Generic[Job]):
    """Decides which job goes next, and which is dropped when there are too many."""

    def __init__(self) -> None:
        self.jobs: list[Job] = []

    def first(self, among: Iterable[Job]) -> Job | None:
        """The job whose turn it is. `among` must be in the order of `jobs`."""
        return min(among, key=lambda job: job.client.priority, default=None)

    def end_turn(self, client: Client) -> None:
        """Moves the jobs of this address to the back, and this person's behind those."""
        self.jobs.sort(
            key=lambda job: (job.client.address == client.address, job.client.key == client.key)
        )

    def to_drop(self) -> Job:
        """At the lowest priority: the newest job of the busiest person at the busiest address."""
        addresses = Counter(job.client.address for job in self.jobs)
        people = Counter(job.client.key for job in self.jobs)

        def excess(job: Job) -> tuple[int, int, int]:
            return job.client.priority, addresses[job.client.address], people[job.client.key]

        return max(reversed(self.jobs), key=excess)

    def discard(self, job: Job) -> None:
        self.jobs = [each for each in self.jobs if each is not job]


@dataclass(eq=False)
class _Call:
    client: Client
    work: Callable[[], Coroutine[Any, Any, Any]]
    answer: asyncio.Future[Any]


class FairQueue:
    """Runs `slots` jobs at once. `what` names them in a refusal, in the plural.

    An address or a person that may not fill every slot leaves one free for a newcomer.
    """

    def __init__(
        self,
        what: str,
        *,
        slots: int,
        most_queued: int,
        slots_per_address: int | None = None,
        slots_per_person: int | None = None,
    ) -> None:
        self._what = what
        self._slots = slots
        self._most_queued = most_queued
        self._slots_per_address = slots_per_address or slots
        self._slots_per_person = slots_per_person or slots
        self._queued = RoundRobin[_Call]()
        self._running: dict[_Call, asyncio.Task[Any]] = {}

    async def run(self, client: Client, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Awaits `work()` in the client's turn. Raises QueueFull, also after some waiting.

        Cancelling gives up a place in the queue. Work that has begun keeps its slot to its end,
        since a thread or a process would go on with it anyway.
        """
        call = _Call(client, work, asyncio.get_running_loop().create_future())
        self._queued.jobs.append(call)
        self._fill_slots()
        if len(self._queued.jobs) > self._most_queued:
            self._refuse(self._queued.to_drop())
        try:
            return await call.answer
        finally:
            self._queued.discard(call)
            del call  # or an error's traceback makes a cycle, which keeps an upload in memory

    def cancel_queued(self) -> None:
        for call in self._queued.jobs:
            call.answer.cancel()

    def _refuse(self, call: _Call) -> None:
        self._queued.discard(call)
        if not call.answer.done():
            call.answer.set_exception(QueueFull(self._what))

    def _fill_slots(self) -> None:
        while len(self._running) < self._slots and (call := self._next()):
            self._queued.discard(call)
            self._running[call] = task = asyncio.create_task(call.work())
            task.add_done_callback(partial(self._finish, call))

    def _next(self) -> _Call | None:
        addresses = Counter(call.client.address for call in self._running)
        people = Counter(call.client.key for call in self._running)
        return self._queued.first(
            call
            for call in self._queued.jobs
            if not call.answer.done()
            and addresses[call.client.address] < self._slots_per_address
            and people[call.client.key] < self._slots_per_person
        )

    def _finish(self, call: _Call, task: asyncio.Task[Any]) -> None:
        if task.cancelled():
            call.answer.cancel()
        elif call.answer.cancelled():
            task.exception()  # nobody is left to be told
        elif error := task.exception():
            call.answer.set_exception(error)
        else:
            call.answer.set_result(task.result())
        del self._running[call]
        self._queued.end_turn(call.client)
        self._fill_slots()
