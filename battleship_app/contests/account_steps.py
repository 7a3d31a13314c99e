"""What contests add to deleting and reporting an account."""

from sqlalchemy import Connection

from battleship_app.accounts.reports.reports import Subject
from battleship_app.contests import contest_queries
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import Service


class ContestAccountSteps(Service):
    def forget(self, connection: Connection, account_id: str) -> list[str]:
        changed = contest_queries.forget(connection, account_id)
        return [*map(topics.contest_table, changed), *map(topics.contest_news, changed)]

    async def reported_entrant(
        self, _tab: Caller, entrant_id: str, _: int | None
    ) -> Subject | None:
        found = await self._database.read(
            lambda db: contest_queries.entrants_with(db, id=entrant_id)
        )
        return Subject(found[0].person_id, found[0].nickname) if found else None
