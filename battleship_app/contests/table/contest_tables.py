"""Streams a contest's table to its page."""

import asyncio
from collections.abc import AsyncGenerator
from datetime import datetime
from math import ceil
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.contests import contest_queries
from battleship_app.contests.contest_codes import ContestCodes, NoSuchContest
from battleship_app.contests.contest_queries import ListedEntrant
from battleship_app.contests.shared_reads import SharedReads
from battleship_app.contests.table.ranking import Standing, Table, read_table
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal

REFRESH_SECONDS = 1
SLOW_REFRESH_SECONDS = 2


class ContestView(NamedTuple):
    """A table as one browser sees it. It has no cell of any fleet."""

    table: Table
    now: datetime
    own: list[Standing]
    """The players on this device, in the order of joining."""
    awaiting: list[ListedEntrant]
    """Those on this device who wait for the maker's yes."""
    is_maker: bool
    was_removed: bool
    """Whether the maker has removed a player on this device."""


class ContestTables(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._codes = runtime.service(ContestCodes)
        self._changed: set[str] = set()
        self._announcing: dict[str, asyncio.Task[None]] = {}
        self._reads = SharedReads(self._database, self._clock, self._read_tables)

    def announce(self, code: str, *, is_news: bool = True) -> None:
        """Refreshes the pages that show the table, no more than once in REFRESH_SECONDS.

        `is_news` also refreshes the lobbies that list the contest.
        """
        if is_news:
            self._bus.publish(topics.contest_news(code))
        self._changed.add(code)
        if code not in self._announcing:
            self._announcing[code] = asyncio.create_task(self._keep_announcing(code))

    async def view(self, tab: Caller, typed: str) -> ContestView:
        """Raises NoSuchContest or TooFast."""
        return self._view(await self._shared_read(await self._codes.admit(tab, typed)), tab)

    async def view_as_maker(self, tab: Caller, typed: str) -> ContestView:
        if not (view := await self.view(tab, typed)).is_maker:
            raise Refusal("Only the contest’s maker can download its table.")
        return view

    async def watch(self, tab: Caller, typed: str) -> AsyncGenerator[ContestView, None]:
        """Raises NoSuchContest or TooFast."""
        code = await self._codes.admit(tab, typed)
        with self._bus.subscribe(topics.contest_table(code)) as watch:
            while True:
                view = self._view(await self._shared_read(code), tab)
                yield view
                await watch.change_by(view.table.changes_at, self._clock)

    async def watch_slowly(self, code: str) -> AsyncGenerator[Table, None]:
        """For a hunt's page. The caller checks who may see the table. Raises NoSuchContest.

        After the first, a table comes only at a multiple of SLOW_REFRESH_SECONDS on the clock. So
        all the pages ask together, and share one read.
        """

        def next_tick() -> float:
            return ceil(self._clock.now().timestamp() / SLOW_REFRESH_SECONDS) * SLOW_REFRESH_SECONDS

        tick = next_tick()
        with self._bus.subscribe(topics.contest_table(code)) as watch:
            while True:
                table = await self._shared_read(code)
                yield table
                await watch.change_by(table.changes_at, self._clock)
                tick = max(tick + SLOW_REFRESH_SECONDS, next_tick())
                await self._clock.sleep(tick - self._clock.now().timestamp())
                watch.take_change()

    def _view(self, table: Table, tab: Caller) -> ContestView:
        return ContestView(
            table,
            self._clock.now(),
            own=table.by_person.get(tab.online_id, []),
            awaiting=[each for each in table.awaiting if each.person_id == tab.online_id],
            is_maker=table.contest.is_run_by(tab.people),
            was_removed=tab.online_id in table.removed,
        )

    async def _keep_announcing(self, code: str) -> None:
        try:
            while code in self._changed:
                self._changed.remove(code)
                self._bus.publish(topics.contest_table(code))
                await self._clock.sleep(REFRESH_SECONDS)
        finally:
            del self._announcing[code]

    async def _shared_read(self, code: str) -> Table:
        if table := await self._reads.get(code):
            return table
        raise NoSuchContest

    def _read_tables(self, codes: set[str], connection: Connection) -> dict[str, Table]:
        found = filter(None, (contest_queries.find(connection, code) for code in codes))
        return {contest.id: read_table(connection, contest, self._clock.now()) for contest in found}
