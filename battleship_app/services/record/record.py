"""A player's own record: an account's on every device, or else this browser's."""

from collections.abc import AsyncGenerator
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.services.caller import Caller
from battleship_app.services.contests.daily import Calendar, Daily
from battleship_app.services.record.grading import RecordGrading
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.storage import record
from battleship_app.storage.record import GradedGame, Milestones, Tally

RECENT_GAMES = 20
"""The commonest mistake is that of so many, so that one which is cured drops out."""


class PlayerRecord(NamedTuple):
    tallies: list[Tally]
    skills: list[float]
    """Of each graded game, the oldest first."""
    first_graded_at: datetime | None
    recent: list[GradedGame]
    calendar: Calendar


class Records(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._grading = runtime.service(RecordGrading)
        self._daily = runtime.service(Daily)

    async def watch(self, tab: Caller, utc_offset: timedelta) -> AsyncGenerator[PlayerRecord, None]:
        """Yields now, and when a game of the player's ends or is graded."""
        me = tab.online_id

        def read(connection: Connection) -> PlayerRecord:
            return PlayerRecord(
                record.tallies(connection, me),
                record.skills(connection, me),
                record.first_graded_at(connection, me),
                record.latest_graded(connection, me, tab.people, RECENT_GAMES),
                self._daily.calendar(connection, me, utc_offset),
            )

        with self._bus.subscribe(topics.record(me)) as watch:
            while True:
                found = await self._database.read(read)
                if any(tally.ungraded for tally in found.tallies):
                    self._grading.catch_up(me)
                yield found
                await watch.change()

    async def milestones(self, tab: Caller, match_id: str) -> Milestones | None:
        """None unless the caller has won that match, with no hints."""
        return await self._database.read(lambda db: record.milestones(db, match_id, tab.people))
