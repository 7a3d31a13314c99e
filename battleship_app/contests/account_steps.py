"""What contests add to renaming, banning, deleting and reporting an account."""

from sqlalchemy import Connection

from battleship_app.accounts.reports.reports import Subject
from battleship_app.contests import contest_queries
from battleship_app.contests.contest_codes import ContestCodes
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.name_keys import look_alike, spelling
from battleship_app.core.runtime import Runtime, Service


class ContestAccountSteps(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._codes = runtime.service(ContestCodes)

    def forget(self, connection: Connection, account_id: str) -> list[str]:
        changed = contest_queries.forget(connection, account_id)
        return [topic for code in changed for topic in contest_topics(code)]

    async def reported_entrant(
        self, _tab: Caller, entrant_id: str, _: int | None
    ) -> Subject | None:
        found = await self._database.read(
            lambda db: contest_queries.entrants_with(db, id=entrant_id)
        )
        return Subject(found[0].person_id, found[0].nickname) if found else None

    async def reported_contest(self, tab: Caller, typed: str, _: int | None) -> Subject | None:
        """A wrong code counts as a guess, or reporting would be a way to search for contests."""
        code = await self._codes.admit(tab, typed)
        contest = await self._database.read(lambda db: contest_queries.find(db, code))
        if contest is None or contest.is_daily:
            return None
        return Subject(contest.maker_id or "", contest.name, contest_id=code)


def replace_nicknames(
    connection: Connection, person_id: str, old: str | None, new: str = ""
) -> list[str]:
    """Replaces the person's nicknames that look like `old`, or all of them if it is None.

    Without a `new` one, or in a contest where that is taken, they get a neutral one. Returns the
    topics to publish.
    """
    changed: list[str] = []
    for entry in contest_queries.entrants_with(connection, person_id=person_id):
        if old is not None and not look_alike(entry.nickname, old):
            continue
        everyone = contest_queries.entrants(connection, entry.contest_id)
        taken = {spelling(each.nickname) for each in everyone if each.id != entry.id}
        nickname = new if new and spelling(new) not in taken else f"Player {entry.id[:6]}"
        contest_queries.change_entrant(connection, entry.id, nickname=nickname)
        changed += contest_topics(entry.contest_id)
    return changed


def contest_topics(code: str) -> tuple[str, str]:
    return topics.contest_table(code), topics.contest_news(code)
