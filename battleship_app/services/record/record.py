"""A player's own record: an account's on every device, or else this browser's."""

from collections.abc import AsyncGenerator
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.services.caller import Caller
from battleship_app.services.contests.daily import Calendar, Daily
from battleship_app.services.record.grading import RecordGrading
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.bus import Bus
from battleship_app.storage import daily, record, results
from battleship_app.storage.database import Database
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


class Records:
    def __init__(self, database: Database, grading: RecordGrading, daily: Daily, bus: Bus) -> None:
        self._database = database
        self._grading = grading
        self._daily = daily
        self._bus = bus

    async def watch(self, tab: Caller, utc_offset: timedelta) -> AsyncGenerator[PlayerRecord, None]:
        """Yields now, and when a game of the player's ends or is graded."""
        me = tab.online_id

        def read(connection: Connection) -> PlayerRecord:
            return PlayerRecord(
                record.tallies(connection, me),
                record.skills(connection, me),
                record.first_graded_at(connection, me),
                record.latest_graded(connection, me, tab.people, RECENT_GAMES),
                Calendar(self._daily.today(utc_offset), daily.of(connection, me)),
            )

        await self.move_to_account(tab.person_id, tab.account_id)
        with self._bus.subscribe(topics.record(me)) as watch:
            while True:
                found = await self._database.read(read)
                if any(tally.ungraded for tally in found.tallies):
                    self._grading.catch_up(me)
                yield found
                await watch.change()

    async def milestones(self, tab: Caller, match_id: str) -> Milestones | None:
        """None unless the caller has won that match, with no hints."""
        await self.move_to_account(tab.person_id, tab.account_id)
        return await self._database.read(lambda db: record.milestones(db, match_id, tab.people))

    async def move_to_account(self, guest_id: str, account_id: str) -> None:
        """Gives a guest's results to the account that the browser is logged in to, if any."""
        if account_id and await self._database.read(lambda db: results.has_any(db, guest_id)):
            await self._database.write(lambda db: results.move_to_account(db, guest_id, account_id))
            self._bus.publish(topics.record(account_id))
