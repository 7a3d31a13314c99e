"""Runs the garbage collector in small, regular steps, so that no move waits for a long one.

Python collects when the number of objects has grown. In a steady game each new object replaces an
old one, so unexamined objects pile up; with 1,000 games, one collection of them took 300 ms.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

STEP_SECONDS = 0.2
STEPS_A_MEASUREMENT = 20
"""Measuring the heap walks all of it, so only some steps do."""
SLACK_BLOCKS = 20_000
GROWTH = 1.5
"""A full collection is slow, so it waits until the unfrozen heap has grown by this much."""

BLOCKS_A_SOCKET = 1_500
"""About what an open page holds. Growth that new pages explain is no sign of garbage, and a full
collection for it would stall every game just as a crowd arrives: for a second, at 1,000 games."""


class Collector:
    def __init__(self, open_sockets: Callable[[], int]) -> None:
        self._open_sockets = open_sockets
        self._at_start = sys.getallocatedblocks()
        self._least = self._sockets_at_least = self._steps = 0

    def step(self) -> None:
        gc.collect(1)
        self._steps += 1
        if self._steps % STEPS_A_MEASUREMENT:
            return
        added, sockets = self._added(), self._open_sockets()
        expected = self._least + max(0, sockets - self._sockets_at_least) * BLOCKS_A_SOCKET
        if added > GROWTH * expected + SLACK_BLOCKS:
            gc.collect()
            self._least, self._sockets_at_least = self._added(), sockets
        elif added < self._least:
            self._least, self._sockets_at_least = added, sockets

    def _added(self) -> int:
        return max(0, sys.getallocatedblocks() - self._at_start)


async def keep_collecting(open_sockets: Callable[[], int]) -> None:
    gc.freeze()  # what is loaded by now stays for good
    gc.set_threshold(50_000)  # for a burst between two steps
    collector = Collector(open_sockets)
    while True:
        await asyncio.sleep(STEP_SECONDS)
        collector.step()
