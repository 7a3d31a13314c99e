"""What a contest's maker can do."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import TypeVar

from sqlalchemy import Connection

from battleship_app.accounts import removed_names
from battleship_app.accounts.public_names import PublicNames
from battleship_app.computer.set_ups import Drawn, Wanted
from battleship_app.contests import closing, contest_queries, hunt_queries
from battleship_app.contests.entrants import checked_nickname, require_unused
from battleship_app.contests.table.contest_tables import ContestTables
from battleship_app.contests.table.ranking import ContestStage, stage_of
from battleship_app.contests.tables import ContestRow, EntrantRow
from battleship_app.core import topics
from battleship_app.core.addresses import read_code
from battleship_app.core.caller import Caller
from battleship_app.core.database import actions
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.short_codes import ShortCodes
from battleship_app.core.tokens import new_id
from battleship_app.core.typed_text import one_line
from battleship_app.errors import Refusal
from battleship_app.games.hunts import HUNT_KIND
from battleship_app.games.protocol import Options
from battleship_app.play.match.new_match import SetUps

T = TypeVar("T")

LONGEST_CONTEST_NAME = 40
FLEETS = (1, 3, 5)
HOURS = (1, 24, 168)
COUNTDOWN = timedelta(seconds=3)


@dataclass(frozen=True)
class ContestPlan:
    options: Options
    name: str = ""
    fleets: int = 1
    hours: int = 24
    waits_for_maker: bool = False


def checked_name(typed: str) -> str:
    return one_line(typed, "A contest’s name", LONGEST_CONTEST_NAME) or "Contest"


class Contests(Service):
    """Every method but `create` takes the code, and raises a Refusal for anyone but the maker."""

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._names = runtime.service(PublicNames)
        self._tables = runtime.service(ContestTables)
        self._set_ups = runtime.service(SetUps)
        self._short_codes = runtime.service(ShortCodes)

    async def create(self, tab: Caller, plan: ContestPlan) -> str:
        """Returns its code."""
        if plan.fleets not in FLEETS or plan.hours not in HOURS:
            raise Refusal("A contest has 1, 3 or 5 fleets, and lasts an hour, a day or a week.")
        if not await self._names.may_type(tab.account_id):
            plan = replace(plan, name=self._names.draw_contest_name())
        self._spend(tab)
        drawn = await self._set_ups.draw(tab, HUNT_KIND, plan.options, [Wanted()] * plan.fleets)

        def save(connection: Connection) -> str:
            code = self._add(connection, tab.online_id, plan, drawn)
            actions.claim(connection, tab.action, code)
            return code

        code = await self._database.write(save)
        self._bus.publish(topics.own_contests(tab.online_id))
        return code

    async def start(self, tab: Caller, code: str) -> None:
        def save(connection: Connection, contest: ContestRow) -> None:
            if contest.closes_at:
                raise Refusal("This contest has already started.")
            starts_at = self._clock.now() + COUNTDOWN
            closes_at = starts_at + timedelta(hours=contest.hours)
            contest_queries.change(connection, contest.id, starts_at=starts_at, closes_at=closes_at)

        await self._change(tab, code, save)

    async def keep_open(self, tab: Caller, code: str) -> None:
        def save(connection: Connection, contest: ContestRow) -> None:
            now = self._clock.now()
            if not closing.is_closing(contest, now):
                is_closed = stage_of(contest, now) is ContestStage.CLOSED
                raise Refusal("This contest has closed." if is_closed else "It is staying open.")
            closing.keep_open(connection, contest, now)

        await self._change(tab, code, save)

    async def close(self, tab: Caller, code: str) -> None:
        def save(connection: Connection, contest: ContestRow) -> list[str]:
            now = self._clock.now()
            if stage_of(contest, now) is ContestStage.CLOSED:
                raise Refusal("This contest has already closed.")
            contest_queries.change(connection, contest.id, closes_at=now)
            return hunt_queries.close(connection, contest.id, now)

        self._bus.publish(*map(topics.hunt, await self._change(tab, code, save)))

    async def run_again(self, tab: Caller, code: str) -> str:
        """Makes a contest with the same people and new fleets, only once. Returns its code."""

        def save(connection: Connection, contest: ContestRow) -> tuple[str, list[str]]:
            if stage_of(contest, self._clock.now()) is not ContestStage.CLOSED:
                raise Refusal("Close this contest before you run it again.")
            if contest.rerun_id:
                return contest.rerun_id, []
            same = contest.name, contest.fleets, contest.hours, contest.waits_for_maker
            plan = ContestPlan(json.loads(contest.options), *same)
            rerun_id = self._add(connection, contest.maker_id, plan, drawn)
            contest_queries.change(connection, contest.id, rerun_id=rerun_id)
            contest_queries.change(connection, rerun_id, co_maker_id=contest.co_maker_id)
            people = contest_queries.entrants(connection, contest.id)
            for each in people:
                again = EntrantRow.model_validate(
                    each, update={"id": new_id(), "contest_id": rerun_id}
                )
                contest_queries.add_entrant(connection, again)
            return rerun_id, [each.person_id for each in people]

        self._spend(tab)
        earlier = await self._database.read(lambda db: _own(db, tab, read_code(code)))
        options = json.loads(earlier.options)
        drawn = await self._set_ups.draw(tab, HUNT_KIND, options, [Wanted()] * earlier.fleets)
        rerun_id, people = await self._change(tab, code, save, is_recorded=False)
        self._bus.publish(*map(topics.own_contests, {*people, *tab.people}))
        return rerun_id

    async def rename_entrant(self, tab: Caller, code: str, entrant_id: str, nickname: str) -> None:
        await self._names.require_may_type(tab.account_id)
        nickname = checked_nickname(nickname)

        def save(connection: Connection, contest: ContestRow) -> None:
            everyone = contest_queries.entrants(connection, contest.id)
            renamed = _listed(everyone, entrant_id)
            require_unused(nickname, [each for each in everyone if each is not renamed])
            removed_names.require_not_removed(connection, renamed.person_id, nickname)
            contest_queries.change_entrant(connection, entrant_id, nickname=nickname)

        await self._change(tab, code, save)

    async def remove_entrant(self, tab: Caller, code: str, entrant_id: str) -> None:
        def save(connection: Connection, contest: ContestRow) -> list[str]:
            removed = _listed(contest_queries.entrants(connection, contest.id), entrant_id)
            contest_queries.change_entrant(connection, entrant_id, removed=True, nickname="")
            now = self._clock.now()
            if not removed.awaits_approval:
                closing.close_soon_if_finished(connection, contest, now)
            return hunt_queries.close(connection, contest.id, now, removed)

        self._bus.publish(*map(topics.hunt, await self._change(tab, code, save)))

    async def let_in(self, tab: Caller, code: str, entrant_id: str) -> None:
        """To refuse someone who waits for the maker's yes, remove them."""

        def save(connection: Connection, contest: ContestRow) -> str:
            entrant = _listed(contest_queries.entrants(connection, contest.id), entrant_id)
            if not entrant.awaits_approval:
                raise Refusal("That player is in already.")
            contest_queries.change_entrant(connection, entrant_id, awaits_approval=False)
            closing.keep_open(connection, contest, self._clock.now())
            return entrant.person_id

        self._bus.publish(topics.own_contests(await self._change(tab, code, save)))

    def _spend(self, tab: Caller) -> None:
        self._limits.new_contests.spend(tab.online_id)
        self._limits.spend_new_game(tab.online_id, tab.address)

    def _add(
        self, connection: Connection, maker_id: str | None, plan: ContestPlan, drawn: Drawn
    ) -> str:
        now = self._clock.now()
        contest = ContestRow(
            id=self._short_codes.new(connection),
            is_daily=False,
            name=checked_name(plan.name),
            options=json.dumps(drawn.options),
            fleets=plan.fleets,
            hours=plan.hours,
            waits_for_maker=plan.waits_for_maker,
            maker_id=maker_id,
            created_at=now,
            closes_at=None if plan.waits_for_maker else now + timedelta(hours=plan.hours),
        )
        contest_queries.add(connection, contest, drawn.set_ups)
        return contest.id

    async def _change(
        self,
        tab: Caller,
        typed: str,
        work: Callable[[Connection, ContestRow], T],
        *,
        is_recorded: bool = True,
    ) -> T:
        """Runs `work` for the maker. `is_recorded` keeps a resent action from running twice."""
        code = read_code(typed)

        def save(connection: Connection) -> T:
            contest = _own(connection, tab, code)
            if is_recorded:
                actions.claim(connection, tab.action)
            return work(connection, contest)

        result = await self._database.write(save)
        self._tables.announce(code)
        self._bus.publish(topics.end_screens(code))
        return result


def _own(connection: Connection, tab: Caller, code: str) -> ContestRow:
    contest = contest_queries.find(connection, code)
    # The same refusal in both cases, so that it does not reveal whether a code exists.
    if contest is None or not contest.is_run_by(tab.people):
        raise Refusal("Only the contest’s maker can do that.")
    return contest


def _listed(entrants: list[EntrantRow], entrant_id: str) -> EntrantRow:
    for each in entrants:
        if each.id == entrant_id and not each.removed:
            return each
    raise Refusal("That player is not in this contest.")
