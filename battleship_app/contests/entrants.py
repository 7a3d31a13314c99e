"""Joining a contest, and going on to one's next fleet in it."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection

from battleship_app.accounts.public_names import PublicNames
from battleship_app.contests import contest_queries, hunt_queries
from battleship_app.contests.contest_codes import ContestCodes, existing
from battleship_app.contests.hunts import Hunts
from battleship_app.contests.table.contest_tables import ContestTables
from battleship_app.contests.table.ranking import ContestStage, stage_of
from battleship_app.contests.tables import ContestRow, EntrantRow
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.name_keys import spelling
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.tokens import new_id
from battleship_app.core.typed_text import one_line
from battleship_app.errors import Refusal

LONGEST_NICKNAME = 20
MOST_ENTRANTS = 200
MOST_REMOVED = 800


def checked_nickname(typed: str) -> str:
    if not (nickname := one_line(typed, "A nickname", LONGEST_NICKNAME)):
        raise Refusal("Type a nickname, so that the others know who you are.")
    return nickname


def require_unused(nickname: str, entrants: Sequence[EntrantRow]) -> None:
    if _is_used(nickname, entrants):
        raise Refusal("Someone in this contest has that nickname. Add a letter, or pick another.")


class Entrants(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._codes = runtime.service(ContestCodes)
        self._tables = runtime.service(ContestTables)
        self._hunts = runtime.service(Hunts)
        self._names = runtime.service(PublicNames)

    async def join(self, tab: Caller, typed_code: str, nickname: str) -> str:
        """Returns the code. An account needs no nickname. Joining again changes nothing."""
        code = await self._codes.admit(tab, typed_code)
        self._limits.spend_new_game(tab.online_id, tab.address)
        may_type = await self._names.may_type(tab.account_id)

        def save(connection: Connection) -> None:
            contest = existing(connection, code)
            now = self._clock.now()
            if _entrant(connection, code, tab):
                return
            _require_not_closed(contest, now)
            everyone = contest_queries.entrants(connection, code)
            removed = sum(each.removed for each in everyone)
            if len(everyone) - removed >= MOST_ENTRANTS or removed >= MOST_REMOVED:
                raise Refusal(f"This contest is full: it takes {MOST_ENTRANTS} players.")
            if may_type:
                name = checked_nickname(nickname.strip() or tab.username)
                require_unused(name, everyone)
            elif tab.username and not _is_used(tab.username, everyone):
                name = tab.username
            else:
                name = self._names.draw_nickname(each.nickname for each in everyone)
            entrant = EntrantRow(
                id=new_id(),
                contest_id=code,
                person_id=tab.online_id,
                nickname=name,
                joined_at=now,
                removed=False,
            )
            contest_queries.add_entrant(connection, entrant)

        await self._database.write(save)
        self._tables.announce(code, is_news=False)
        self._bus.publish(topics.own_contests(tab.online_id))
        return code

    async def next_hunt(self, tab: Caller, typed_code: str) -> str | None:
        """The match of the entrant's unfinished fleet, begun if need be. None if there is none."""
        code = await self._codes.admit(tab, typed_code)

        def read(connection: Connection) -> tuple[ContestRow, int]:
            if _entrant(connection, code, tab) is None:
                raise Refusal("Join this contest first.")
            own = hunt_queries.of_contest(connection, code, {tab.online_id})
            return existing(connection, code), sum(hunt.finished for hunt in own)

        contest, finished = await self._database.read(read)
        if (
            finished == contest.fleets
            or stage_of(contest, self._clock.now()) is not ContestStage.OPEN
        ):
            return None

        def require_still_in(connection: Connection) -> None:
            _entrant(connection, code, tab)
            _require_not_closed(existing(connection, code), self._clock.now())

        number = finished + 1
        name = contest.name
        if contest.fleets > 1:
            name += f" · fleet {number} of {contest.fleets}"
        return await self._hunts.begin(tab, contest, number, name, check=require_still_in)


def _is_used(nickname: str, entrants: Sequence[EntrantRow]) -> bool:
    return spelling(nickname) in {spelling(each.nickname) for each in entrants}


def _entrant(connection: Connection, code: str, tab: Caller) -> EntrantRow | None:
    """The caller's entry, if any. Raises a Refusal if they were removed.

    For an account, the entry of the browser's guest is ignored: that may be somebody else.
    """
    entrant = contest_queries.entrant(connection, code, {tab.online_id})
    if entrant and entrant.removed:
        raise Refusal("The contest’s maker has removed you from it.")
    return entrant


def _require_not_closed(contest: ContestRow, now: datetime) -> None:
    if stage_of(contest, now) is ContestStage.CLOSED:
        raise Refusal("This contest has closed.")
