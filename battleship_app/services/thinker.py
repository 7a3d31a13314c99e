"""Other processes for the computer to think in, so that no game waits for it."""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from battleship_app.lifetime import end_with_parent

T = TypeVar("T")

MOST_PROCESSES = 4


class Thinker:
    """Its processes start when first needed, and again if one is killed."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._live: set[asyncio.Future[Any]] = set()

    async def think(self, work: Callable[..., T], *arguments: Any) -> T:
        """For a game that is waiting. Raises BrokenExecutor if the process dies."""
        self._live.add(thought := asyncio.ensure_future(self._run(work, *arguments)))
        thought.add_done_callback(self._live.discard)
        return await thought

    async def think_when_idle(self, work: Callable[[], T]) -> T:
        """Like `think`, once no game is waiting."""
        while self._live:
            await asyncio.wait(self._live)
        return await self._run(work)

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.shutdown(cancel_futures=True)

    async def _run(self, work: Callable[..., T], *arguments: Any) -> T:
        pool = self._pool = self._pool or _new_pool()
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise


def _new_pool() -> ProcessPoolExecutor:
    processes = min(max(1, (os.cpu_count() or 1) - 1), MOST_PROCESSES)
    # A fork would inherit the server's sockets, and its threads' locks.
    return ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends this too
    end_with_parent()
    if sys.platform != "win32":
        os.nice(10)  # on a busy machine, people's moves come first
