"""Collecting garbage in small steps, so that no player waits for it.

Python collects when objects have grown in number. In a steady game each new object replaces an old
one, so the new ones pile up unexamined, and with 1,000 games looking them over took 300 ms.
"""

import asyncio
import gc
import sys

STEP_SECONDS = 0.2
GROWTH = 1.5
"""Everything is looked over, which is slow, only once the heap has grown by this much."""


class Collector:
    def __init__(self) -> None:
        self._blocks = sys.getallocatedblocks()

    def step(self) -> None:
        gc.collect(1)
        if (blocks := sys.getallocatedblocks()) > GROWTH * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        else:
            self._blocks = min(self._blocks, blocks)


async def keep_collecting() -> None:
    gc.freeze()  # what is loaded by now stays for good
    gc.set_threshold(50_000)  # for a burst between two steps
    collector = Collector()
    while True:
        await asyncio.sleep(STEP_SECONDS)
        collector.step()
