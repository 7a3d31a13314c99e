"""Runs the garbage collector in small, regular steps, so that no move waits for a long one.

Python collects when the number of objects has grown. In a steady game each new object replaces an
old one, so unexamined objects pile up; with 1,000 games, one collection of them took 300 ms.
"""

import asyncio
import gc
import sys

STEP_SECONDS = 0.2
STEPS_A_MEASUREMENT = 20
"""Measuring the heap walks all of it, so only some steps do."""
SLACK_BLOCKS = 20_000
GROWTH = 1.5
"""A full collection is slow, so it waits until the unfrozen heap has grown by this much."""


class Collector:
    def __init__(self) -> None:
        self._at_start = sys.getallocatedblocks()
        self._least = self._steps = 0

    def step(self) -> None:
        gc.collect(1)
        self._steps += 1
        if self._steps % STEPS_A_MEASUREMENT:
            return
        if (added := self._added()) > GROWTH * self._least + SLACK_BLOCKS:
            gc.collect()
            self._least = self._added()
        else:
            self._least = min(self._least, added)

    def _added(self) -> int:
        return max(0, sys.getallocatedblocks() - self._at_start)


async def keep_collecting() -> None:
    gc.freeze()  # what is loaded by now stays for good
    gc.set_threshold(50_000)  # for a burst between two steps
    collector = Collector()
    while True:
        await asyncio.sleep(STEP_SECONDS)
        collector.step()
