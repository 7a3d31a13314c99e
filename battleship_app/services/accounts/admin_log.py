"""Writes what an admin does, and who did it, in one transaction."""

from battleship_app.services.runtime import topics
from battleship_app.services.runtime.runtime import Service
from battleship_app.storage import moderation
from battleship_app.storage.database import Work

COMMAND_LINE = "(command line)"
"""No username has brackets."""


class AdminLog(Service):
    async def write(self, by: str, work: Work[str]) -> None:
        """`work` makes the change, and returns its line for the log."""
        await self._database.write(lambda db: moderation.log(db, self._clock.now(), by, work(db)))
        self._bus.publish(topics.ADMIN)
