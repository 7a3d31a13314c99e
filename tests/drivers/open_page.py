"""An open page, at the level of the services."""

import asyncio
from contextlib import aclosing


class Page:
    """Follows a watcher, as an open page does."""

    def __init__(self, watcher):
        self.shown = None
        self._task = asyncio.create_task(self._follow(watcher))

    async def _follow(self, watcher):
        async with aclosing(watcher):
            async for self.shown in watcher:
                pass

    async def close(self):
        self._task.cancel()
        await asyncio.wait([self._task])
        assert self._task.cancelled() or not self._task.exception()
