"""Runs the computer's searches in other processes, so that they do not block the event loop."""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from battleship_app.lifetime import end_with_parent

T = TypeVar("T")

MOST_PROCESSES = 4


class ProcessPool:
    """One pool for each kind of game, so that a long search delays no quick reply in another.

    A pool starts when it is first needed, and again if one of its processes is killed.
    """

    def __init__(self) -> None:
        self._pools: dict[str, ProcessPoolExecutor] = {}
        self._live: defaultdict[str, set[asyncio.Future[Any]]] = defaultdict(set)

    async def run(self, kind: str, work: Callable[..., T], *arguments: Any) -> T:
        """Runs work that a live game waits for. Raises BrokenExecutor if the process dies."""
        self._live[kind].add(running := asyncio.ensure_future(self._run(kind, work, *arguments)))
        running.add_done_callback(self._live[kind].discard)
        return await running

    async def run_when_idle(self, kind: str, work: Callable[[], T]) -> T:
        """Like `run`, but it waits until a process is free."""
        while len(self._live[kind]) >= _processes():
            await asyncio.wait(self._live[kind], return_when=asyncio.FIRST_COMPLETED)
        return await self._run(kind, work)

    def close(self) -> None:
        while self._pools:
            self._pools.popitem()[1].shutdown(cancel_futures=True)

    async def _run(self, kind: str, work: Callable[..., T], *arguments: Any) -> T:
        pool = self._pools[kind] = self._pools.get(kind) or _new_pool()
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except BrokenExecutor:
            if self._pools.get(kind) is pool:
                del self._pools[kind]
            raise


def _processes() -> int:
    return min(max(1, (os.cpu_count() or 1) - 1), MOST_PROCESSES)


def _new_pool() -> ProcessPoolExecutor:
    # A fork would inherit the server's sockets, and its threads' locks.
    return ProcessPoolExecutor(_processes(), multiprocessing.get_context("spawn"), _initialize)


def _initialize() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends this too
    end_with_parent()
    if sys.platform != "win32":
        os.nice(10)  # on a busy machine, people's moves come first
