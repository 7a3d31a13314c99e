"""Runs the computer's searches in other processes, so that they do not block the event loop."""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar

from battleship_app.core.capacity import total_memory, usable_cores
from battleship_app.core.fair_queue import Client, FairQueue, Priority
from battleship_app.core.lifetime import end_with_parent
from battleship_app.core.settings import settings

T = TypeVar("T")

MOST_PROCESSES = 4
MEMORY_FOR_EACH = 512 * 2**20
"""The memory that a worker needs per pool process, with room for other pools and players."""
MOST_QUEUED = 200


class ProcessPool:
    """One pool for each kind of game, so that a long search delays no quick reply in another.

    A pool starts when it is first needed, and again if one of its processes is killed. Work waits
    in a fair queue, and reaches the executor only when a process is free. It is never cancelled
    there: Python 3.11 stops failing a dead pool's futures at the first cancelled one.
    """

    def __init__(self) -> None:
        self._pools: dict[str, ProcessPoolExecutor] = {}
        self._queues: dict[str, FairQueue] = {}
        self._is_closed = False

    async def run(self, kind: str, work: Callable[..., T], *arguments: Any, client: Client) -> T:
        """Runs work in the client's turn.

        Raises QueueFull, or BrokenExecutor if the process dies or cannot start.
        """
        return await self._queue(kind).run(client, partial(self._run, kind, work, *arguments))

    async def run_when_idle(self, kind: str, work: Callable[[], T]) -> T:
        """Like `run`, but it goes after every move and hint."""
        return await self._queue(kind).run(
            Client(priority=Priority.REVIEW), partial(self._run, kind, work)
        )

    def close(self) -> None:
        """Waiting work is cancelled, and so is any that comes later."""
        self._is_closed = True
        for queue in self._queues.values():
            queue.cancel_queued()
        while self._pools:
            self._pools.popitem()[1].shutdown()

    def _queue(self, kind: str) -> FairQueue:
        if kind not in self._queues:
            self._queues[kind] = FairQueue(
                "moves and hints", slots=_processes(), most_queued=MOST_QUEUED
            )
        return self._queues[kind]

    async def _run(self, kind: str, work: Callable[..., T], *arguments: Any) -> T:
        if self._is_closed:  # a process started now would outlive the worker
            raise asyncio.CancelledError
        pool = self._pools.get(kind)
        try:
            try:
                pool = self._pools[kind] = pool or _new_pool()
                running = pool.submit(work, *arguments)
            except OSError as error:  # the machine is out of memory, processes or files
                raise BrokenExecutor(f"No process could be started: {error}") from error
            return await asyncio.wrap_future(running)
        except BrokenExecutor:
            if pool and self._pools.get(kind) is pool:
                del self._pools[kind]
            raise


def _processes() -> int:
    by_memory = total_memory() // settings().workers // MEMORY_FOR_EACH
    return max(1, min(usable_cores() - 1, by_memory, MOST_PROCESSES))


def _new_pool() -> ProcessPoolExecutor:
    # A fork would inherit the server's sockets, and its threads' locks.
    return ProcessPoolExecutor(_processes(), multiprocessing.get_context("spawn"), _initialize)


def _initialize() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends this too
    end_with_parent()
    if sys.platform != "win32":
        os.nice(10)  # on a busy machine, people's moves come first
