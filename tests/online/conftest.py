import asyncio
from contextlib import aclosing

import pytest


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


@pytest.fixture
async def opened(wait):
    pages = []

    async def open_page(watcher):
        pages.append(Page(watcher))
        await wait(0)
        return pages[-1]

    yield open_page
    for page in pages:
        await page.close()


@pytest.fixture
def come(services, opened, wait):
    async def to_the_game(tab, match_id, there=True):
        page = await opened(services.seating.watch(tab, match_id))
        services.seating.set_there(tab, match_id, there)
        await wait(0)
        return page

    return to_the_game
