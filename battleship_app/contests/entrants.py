"""Joining a contest, and going on to one's next fleet in it.

For an account, the entries of the browser's guest are ignored: that may be somebody else.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.accounts import removed_names
from battleship_app.accounts.public_names import PublicNames
from battleship_app.contests import closing, contest_queries, hunt_queries
from battleship_app.contests.contest_codes import ContestCodes, existing
from battleship_app.contests.hunts import Hunts
from battleship_app.contests.table.contest_tables import ContestTables
from battleship_app.contests.table.ranking import ContestStage, stage_of
from battleship_app.contests.tables import ContestRow, EntrantRow
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.database import actions
from battleship_app.core.name_keys import spelling
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.tokens import new_id
from battleship_app.core.typed_text import one_line
from battleship_app.errors import Refusal

LONGEST_NICKNAME = 20
MOST_ENTRANTS = 200
MOST_REMOVED = 800
MOST_ON_A_DEVICE = 40


def checked_nickname(typed: str) -> str:
    if not (nickname := one_line(typed, "A nickname", LONGEST_NICKNAME)):
        raise Refusal("Type a nickname, so that the others know who you are.")
    return nickname


def require_unused(nickname: str, entrants: Sequence[EntrantRow]) -> None:
    if _is_used(nickname, entrants):
        raise Refusal("Someone in this contest has that nickname. Add a letter, or pick another.")


class Joined(NamedTuple):
    code: str
    entrant_id: str | None
    """None if someone else on this device is in, or was, and `as_new_player` was not asked for."""


class Entrants(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._codes = runtime.service(ContestCodes)
        self._tables = runtime.service(ContestTables)
        self._hunts = runtime.service(Hunts)
        self._names = runtime.service(PublicNames)

    async def join(
        self, tab: Caller, typed_code: str, nickname: str, *, as_new_player: bool = False
    ) -> Joined:
        """Joins the latest round. An account needs no nickname. Joining again changes nothing."""
        code = await self._codes.admit(tab, typed_code)
        self._limits.spend_new_game(tab.online_id, tab.address)
        may_type = await self._may_type(tab)

        def save(connection: Connection) -> Joined:
            contest = contest_queries.latest_round(connection, existing(connection, code))
            own = contest_queries.entries_of(connection, contest.id, {tab.online_id})
            if own and not as_new_player:
                again = _entry_called(nickname if may_type else "", own)
                return Joined(contest.id, again and again.id)
            now = self._clock.now()
            _require_not_closed(contest, now)
            actions.claim(connection, tab.action, contest.id)
            everyone = contest_queries.entrants(connection, contest.id)
            _require_room(everyone, own)
            entrant = EntrantRow(
                id=new_id(),
                contest_id=contest.id,
                person_id=tab.online_id,
                nickname=self._nickname(tab, nickname if may_type else None, everyone),
                joined_at=now,
                removed=False,
                slot=own[-1].slot + 1 if own else 0,
                awaits_approval=any(each.removed for each in own),
            )
            removed_names.require_not_removed(connection, tab.online_id, entrant.nickname)
            contest_queries.add_entrant(connection, entrant)
            if not entrant.awaits_approval:
                closing.keep_open(connection, contest, now)
            return Joined(contest.id, entrant.id)

        joined = await self._database.write(save)
        self._tables.announce(joined.code, is_news=False)
        self._bus.publish(topics.own_contests(tab.online_id))
        return joined

    async def next_hunt(self, tab: Caller, typed_code: str, entrant_id: str = "") -> str | None:
        """The match of the entrant's unfinished fleet, begun if need be. None if there is none.

        Without `entrant_id`, it is that of the device's only player, and None if it has several.
        """
        code = await self._codes.admit(tab, typed_code)

        def read(connection: Connection) -> tuple[ContestRow, EntrantRow, int] | None:
            if (entrant := _entrant(connection, code, tab, entrant_id)) is None:
                return None
            hunts = hunt_queries.of_entrant(connection, entrant)
            return existing(connection, code), entrant, sum(hunt.finished for hunt in hunts)

        if (found := await self._database.read(read)) is None:
            return None
        contest, entrant, finished = found
        is_open = stage_of(contest, self._clock.now()) is ContestStage.OPEN
        if finished == contest.fleets or entrant.awaits_approval or not is_open:
            return None

        def require_still_in(connection: Connection) -> None:
            _entrant(connection, code, tab, entrant.id)
            _require_not_closed(existing(connection, code), self._clock.now())

        number = finished + 1
        name = contest.name
        if contest.fleets > 1:
            name += f" · fleet {number} of {contest.fleets}"
        return await self._hunts.begin(
            tab, contest, number, name, slot=entrant.slot, check=require_still_in
        )

    async def _may_type(self, tab: Caller) -> bool:
        is_locked = await self._names.nickname_is_locked(tab)
        return not is_locked and await self._names.may_type(tab.account_id)

    def _nickname(self, tab: Caller, typed: str | None, everyone: list[EntrantRow]) -> str:
        """`typed` is None where names may not be typed."""
        if typed is not None:
            nickname = checked_nickname(typed.strip() or tab.username)
            require_unused(nickname, everyone)
            return nickname
        if tab.username and not _is_used(tab.username, everyone):
            return tab.username
        return self._names.draw_nickname(each.nickname for each in everyone)


def _entry_called(typed: str, own: list[EntrantRow]) -> EntrantRow | None:
    """The device's player who has that nickname. Whoever types none may be someone else."""
    return next((each for each in own if _is_used(typed.strip(), [each])), None)


def _require_room(everyone: list[EntrantRow], own: list[EntrantRow]) -> None:
    removed = sum(each.removed for each in everyone)
    if len(everyone) - removed >= MOST_ENTRANTS or removed >= MOST_REMOVED:
        raise Refusal(f"This contest is full: it takes {MOST_ENTRANTS} players.")
    if len(own) >= MOST_ON_A_DEVICE:
        raise Refusal(f"One device takes at most {MOST_ON_A_DEVICE} players.")
    if any(each.awaits_approval and not each.removed for each in own):
        raise Refusal("Someone on this device is still waiting for the maker’s yes.")


def _is_used(nickname: str, entrants: Sequence[EntrantRow]) -> bool:
    return spelling(nickname) in {spelling(each.nickname) for each in entrants}


def _entrant(connection: Connection, code: str, tab: Caller, entrant_id: str) -> EntrantRow | None:
    """None if it could be one of several. Raises a Refusal if they are not in the contest."""
    own = contest_queries.entries_of(connection, code, {tab.online_id})
    if not (meant := [each for each in own if entrant_id in ("", each.id)]):
        raise Refusal("Join this contest first.")
    if not (still_in := [each for each in meant if not each.removed]):
        raise Refusal("The contest’s maker has removed you from it.")
    return still_in[0] if len(still_in) == 1 else None


def _require_not_closed(contest: ContestRow, now: datetime) -> None:
    if stage_of(contest, now) is ContestStage.CLOSED:
        raise Refusal("This contest has closed.")
