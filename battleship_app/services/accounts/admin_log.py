"""Writes what an admin does, and who did it, in one transaction."""

from battleship_app.services.runtime import topics
from battleship_app.services.runtime.bus import Bus
from battleship_app.services.runtime.clock import Clock
from battleship_app.storage import moderation
from battleship_app.storage.database import Database, Work

COMMAND_LINE = "(command line)"
"""No username has brackets."""


class AdminLog:
    def __init__(self, database: Database, bus: Bus, clock: Clock) -> None:
        self._database = database
        self._bus = bus
        self._clock = clock

    async def write(self, by: str, work: Work[str]) -> None:
        """`work` makes the change, and returns its line for the log."""
        await self._database.write(lambda db: moderation.log(db, self._clock.now(), by, work(db)))
        self._bus.publish(topics.ADMIN)
