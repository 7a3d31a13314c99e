"""Background tasks: recovering after an outage, and deleting expired rows."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import Connection

from battleship_app.core.database.database import StorageFault
from battleship_app.core.runtime import Runtime, Service

SWEEP_EVERY = timedelta(minutes=10)
CATCH_UP_SECONDS = 2
"""The pause between rounds while an outage lasts."""

Sweep = Callable[[Connection, datetime], bool]
"""Given the time now, deletes one small batch of rows, and returns whether more may be left."""


class Housekeeping(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self.recoveries: list[Callable[[], Awaitable[None]]] = []
        """Each restarts work that a crash stops. Awaited after an outage, and before a sweep."""
        self.sweeps: list[Sweep] = []
        """Each is repeated, a transaction at a time, until it has nothing left to delete."""
        self.also_due: list[Callable[[], Awaitable[None]]] = []
        """Each is awaited after every sweep."""

    async def keep_catching_up(self) -> None:
        """After each outage, runs the recoveries and makes every watcher read again.

        While the channel is down the outage goes on, so this is how other workers' moves arrive.
        While the database is down each probe fails, and so asks for another round.
        """
        while True:
            await self._outages.wait()
            await self._outages.probe_database()
            with suppress(StorageFault):
                await self._recover()
            await self._bus.wake_all(self._clock)
            await self._clock.sleep(CATCH_UP_SECONDS)

    async def keep_sweeping(self) -> None:
        while True:
            self._limits.forget_idle()
            with suppress(StorageFault):
                if self._cluster.is_leader:
                    await self.sweep()
            await self._clock.sleep(SWEEP_EVERY.total_seconds())

    async def sweep(self) -> None:
        await self._recover()
        now = self._clock.now()
        for sweep in self.sweeps:
            while await self._database.write(lambda db, sweep=sweep: sweep(db, now)):
                pass
        for work in self.also_due:
            await work()

    async def _recover(self) -> None:
        for recovery in self.recoveries:
            await recovery()
