"""Finds a contest by its code as typed, and limits guesses."""

from collections import OrderedDict

from sqlalchemy import Connection

from battleship_app.errors import Refusal
from battleship_app.services.caller import Caller
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.services.short_codes import CODE_LENGTH, read_code
from battleship_app.storage import contests
from battleship_app.storage.tables.contests import ContestRow

_MOST_REMEMBERED = 10_000


class NoSuchContest(Refusal):
    def __init__(self) -> None:
        super().__init__(
            f"No contest or invite has that code. A code has {CODE_LENGTH} letters and digits."
        )


def existing(connection: Connection, code: str) -> ContestRow:
    """Raises NoSuchContest."""
    if contest := contests.find(connection, code):
        return contest
    raise NoSuchContest


class ContestCodes(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._known: OrderedDict[tuple[str, str], None] = OrderedDict()
        """The pairs of an address and a code that has been used there."""

    async def admit(self, tab: Caller, typed: str) -> str:
        """The code of the contest that was meant. Raises NoSuchContest or TooFast.

        Past a limit a right code is refused too, or guessing would go on. But one guesser must not
        lock out a class, so a code that is known at an address is exempt from the shared limits.
        """
        code, attempts = read_code(typed), self._attempts

        def read(connection: Connection) -> tuple[bool, bool]:
            contest = contests.find(connection, code)
            is_maker = contest is not None and contest.is_run_by(tab.people)
            return bool(contest), is_maker or bool(contests.entrant(connection, code, tab.people))

        exists, is_member = await self._database.read(read)
        keys = attempts.wrong_code_keys(tab)
        if not exists:
            await attempts.count(keys)
            raise NoSuchContest
        if (tab.address, code) in self._known:
            keys = {attempts.wrong_codes: tab.person_id}
        if not is_member:
            await attempts.require_room(keys)
        self._known[tab.address, code] = None
        self._known.move_to_end((tab.address, code))
        if len(self._known) > _MOST_REMEMBERED:
            self._known.popitem(last=False)
        return code
