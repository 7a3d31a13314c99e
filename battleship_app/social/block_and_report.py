"""Blocking a player and reporting them, in one step."""

from battleship_app.accounts.reports.reports import NothingToReport, Place, Reports
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import Runtime, Service
from battleship_app.social import direct_messages
from battleship_app.social.friends import Friends


class BlockAndReport(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._friends = runtime.service(Friends)
        self._reports = runtime.service(Reports)

    async def send(
        self, tab: Caller, other: str, place: Place, key: str, message_id: int | None
    ) -> None:
        """Does both or neither. Blocked by name, a player's last direct message is reported."""
        me = tab.member
        if place is Place.PLAYER and message_id is None and self._settings.chat_is_on:
            message_id = await self._database.read(lambda db: direct_messages.last_id(db, key, me))
            if message_id is not None:
                place = Place.MESSAGES
        report = await self._reports.prepare(tab, place, key, message_id)
        if report.subject_id != other or place in (Place.CONTEST, Place.CONTEST_NAME):
            # In a contest, success would show who is behind a nickname.
            raise NothingToReport
        await self._friends.block(tab, other, report)
