"""Threads for calls to the database, which the event loop gives up when they get no answer."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

_CHECKS_PER_DEADLINE = 20


class Overdue(Exception):
    """The call was given up. It will not commit, unless it was already `committing`."""


class Call:
    """What a call's thread and the event loop both need to know of it."""

    def __init__(self) -> None:
        self.waiting_since = time.monotonic()
        self.started = self.committing = self.given_up = False
        self._deciding = threading.Lock()

    def check(self) -> None:
        """Raises Overdue."""
        if self.given_up:
            raise Overdue("no answer in time")

    def begin_commit(self) -> None:
        """Raises Overdue."""
        with self._deciding:
            self.check()
            self.committing = True

    def give_up(self) -> None:
        with self._deciding:
            self.given_up = True


class TimedThreads:
    """A thread pool with a deadline for each call, and one timer for all of them.

    Time in the queue counts only since the last answer, so a long queue is not taken for a hang.
    """

    def __init__(self, threads: int, name: str, deadline: float) -> None:
        self._pool = ThreadPoolExecutor(threads, name)
        self._deadline = deadline
        self._calls: dict[Call, asyncio.Future[Any]] = {}
        self._answered_at = 0.0
        self._timer_on: asyncio.AbstractEventLoop | None = None

    async def run(self, call: Call, work: Callable[..., T], *arguments: Any) -> T:
        """Raises Overdue, or what `work` raises."""
        loop = asyncio.get_running_loop()
        self._calls[call] = loop.run_in_executor(self._pool, self._start, call, work, arguments)
        if self._timer_on is not loop:
            self._set_timer(loop)
        try:
            return await self._calls[call]
        except asyncio.CancelledError:
            if not (task := asyncio.current_task()) or not task.cancelling():
                call.check()
            raise
        finally:
            del self._calls[call]

    def _start(self, call: Call, work: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        call.waiting_since = self._waiting_since(call)
        call.started = True
        result = work(*arguments)
        self._answered_at = time.monotonic()
        return result

    def _waiting_since(self, call: Call) -> float:
        return call.waiting_since if call.started else max(call.waiting_since, self._answered_at)

    def _set_timer(self, loop: asyncio.AbstractEventLoop) -> None:
        self._timer_on = loop
        loop.call_later(self._deadline / _CHECKS_PER_DEADLINE, self._give_up_overdue)

    def _give_up_overdue(self) -> None:
        self._timer_on = None
        too_old = time.monotonic() - self._deadline
        for call, answer in self._calls.items():
            if self._waiting_since(call) < too_old:
                call.give_up()
                answer.cancel()
        if self._calls:
            self._set_timer(asyncio.get_running_loop())
