"""Finds a contest by its code as typed, and limits guesses."""

from cachetools import LRUCache
from sqlalchemy import Connection

from battleship_app.contests import contest_queries
from battleship_app.contests.tables import ContestRow
from battleship_app.core.addresses import read_code
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.short_codes import CODE_LENGTH
from battleship_app.errors import Refusal

_MOST_REMEMBERED = 10_000


class NoSuchContest(Refusal):
    def __init__(self) -> None:
        super().__init__(
            f"No contest or invite has that code. A code has {CODE_LENGTH} letters and digits."
        )


def existing(connection: Connection, code: str) -> ContestRow:
    """Raises NoSuchContest."""
    if contest := contest_queries.find(connection, code):
        return contest
    raise NoSuchContest


class ContestCodes(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._known: LRUCache[tuple[str, str], None] = LRUCache(_MOST_REMEMBERED)
        """Each key is an address, and a right code that has been entered from it."""

    async def admit(self, tab: Caller, typed: str) -> str:
        """The code of the contest that was meant. Raises NoSuchContest or TooFast.

        After too many wrong codes a right one is refused too, or guessing would still work. But one
        guesser must not lock out a class: a code that has already been used from an address is
        subject only to the person's own limit.
        """
        code = read_code(typed)

        def read(connection: Connection) -> tuple[bool, bool]:
            contest = contest_queries.find(connection, code)
            is_maker = contest is not None and contest.is_run_by(tab.people)
            return bool(contest), is_maker or bool(
                contest_queries.entries_of(connection, code, tab.people)
            )

        exists, is_member = await self._database.read(read)
        keys = self._attempts.wrong_code_keys(tab)
        if not exists:
            await self._attempts.count(keys)
            raise NoSuchContest
        if (tab.address, code) in self._known:
            keys = {self._attempts.wrong_codes: tab.person_id}
        if not is_member:
            await self._attempts.require_room(keys)
        self._known[tab.address, code] = None
        return code
