"""Begins a hunt, closes one that is overdue, saves its grade, and streams its result."""

import json
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from datetime import datetime
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.coach.record.grading import MOST_EXTRA_JOBS, AfterCommit, Grading
from battleship_app.computer.protocol import Assessment
from battleship_app.contests import contest_queries, hunt_queries
from battleship_app.contests.contest_codes import existing
from battleship_app.contests.hunt_queries import Hunt
from battleship_app.contests.table.contest_tables import ContestTables
from battleship_app.contests.table.ranking import GRADED_WITHIN, ContestStage, Table, stage_of
from battleship_app.contests.tables import ContestRow, EntrantRow, HuntRow
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.database.database import Work
from battleship_app.core.runtime import Runtime, Service
from battleship_app.core.tokens import new_id
from battleship_app.errors import Refusal
from battleship_app.games.hunts import close_if_overdue, is_overdue, new_hunt
from battleship_app.games.match import Match, Mode
from battleship_app.games.match_view import MatchView
from battleship_app.games.protocol import Seat
from battleship_app.play.match.match_store import MatchStore, NoSuchGame


class HuntResult(NamedTuple):
    view: MatchView
    hunt: Hunt
    contest: ContestRow
    has_next_fleet: bool
    entrant: EntrantRow | None
    """None for the daily fleet."""
    is_closed: bool
    now: datetime


class OwnTable(NamedTuple):
    table: Table
    position: int | None
    """The hunter's index in its standings. None if they were removed."""


class _AlreadyBegun(Refusal):
    """Another tab or worker was quicker."""


class Hunts(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)
        self._grading = runtime.service(Grading)
        self._tables = runtime.service(ContestTables)

    async def begin(
        self,
        tab: Caller,
        contest: ContestRow,
        number: int,
        name: str,
        *,
        slot: int = 0,
        streak_until: datetime | None = None,
        check: Work[None] = lambda _: None,
    ) -> str:
        """The match of the player's one try at that fleet. `check` can refuse a new one."""
        person_id = tab.online_id

        def earlier(connection: Connection) -> str | None:
            own = hunt_queries.of_contest(connection, contest.id, {person_id})
            this_fleet = (hunt for hunt in own if (hunt.slot, hunt.number) == (slot, number))
            return next((hunt.match_id for hunt in this_fleet), None)

        def require_first(connection: Connection) -> None:
            check(connection)
            if earlier(connection):
                raise _AlreadyBegun

        # If another tab's try is saved first, the next pass of this loop finds it.
        while (match_id := await self._database.read(earlier)) is None:
            self._limits.spend_new_game(person_id, tab.address)
            fleet = await self._database.read(
                lambda db: contest_queries.fleet(db, contest.id, number)
            )
            options, setup = json.loads(contest.options), json.loads(fleet.setup)
            match = new_hunt(new_id(), person_id, contest.id, name, options, setup)
            row = HuntRow(
                match_id=match.id,
                contest_id=contest.id,
                person_id=person_id,
                number=number,
                started_at=self._clock.now(),
                streak_until=streak_until,
                in_spread=False,
                slot=slot,
            )
            with suppress(_AlreadyBegun):
                await self._match_store.add(
                    match._replace(closes_at=None if contest.is_daily else contest.closes_at),
                    require_first,
                    then=partial(hunt_queries.add, hunt=row),
                )
                return match.id
        return match_id

    async def watch(self, tab: Caller, match_id: str) -> AsyncGenerator[HuntResult, None]:
        """Yields once the hunt is over, and again when what its end screen shows has changed."""
        match = await self._match_store.latest(tab, match_id)

        def read(connection: Connection) -> tuple[Hunt, ContestRow, EntrantRow | None]:
            if (hunt := hunt_queries.find(connection, match_id)) is None:
                raise NoSuchGame
            own = contest_queries.entries_of(connection, hunt.contest_id, {hunt.person_id})
            entrant = next((each for each in own if each.slot == hunt.slot), None)
            return hunt, existing(connection, hunt.contest_id), entrant

        with self._bus.subscribe(
            topics.hunt(match_id), topics.end_screens(match.contest_id or "")
        ) as watch:
            while True:
                match = await self._match_store.latest(tab, match_id)
                closes_at = match.closes_at
                if is_overdue(match, self._clock.now()):
                    closing = partial(close_if_overdue, now=self._clock.now())
                    match = await self._match_store.change(tab, match_id, closing)
                if match.ending:
                    hunt, contest, entrant = await self._database.read(read)
                    if hunt.finished and hunt.skill is None:
                        self._grading.grade_now(match_id, Seat.ONE)
                    now = self._clock.now()
                    is_closed = stage_of(contest, now) is ContestStage.CLOSED
                    closes_at = None if is_closed else contest.closes_at
                    has_next = hunt.finished and hunt.number < contest.fleets
                    goes_on = has_next and not is_closed and bool(entrant and not entrant.removed)
                    view = self._match_store.view(match, tab)
                    yield HuntResult(view, hunt, contest, goes_on, entrant, is_closed, now)
                await watch.change_by(closes_at, self._clock)

    async def watch_table(self, tab: Caller, match_id: str) -> AsyncGenerator[OwnTable, None]:
        """For a hunt in a contest, and for its end screen."""
        await self._match_store.recent(tab, match_id)
        hunt = await self._database.read(lambda db: hunt_queries.find(db, match_id))
        if hunt is None:
            raise NoSuchGame
        async with aclosing(self._tables.watch_slowly(hunt.contest_id)) as tables:
            async for table in tables:
                yield OwnTable(table, table.positions.get((hunt.person_id, hunt.slot)))

    async def is_still_playable(self, match: Match) -> bool:
        """Whether it is a hunt whose fleet other people can still play."""
        if not (contest_id := match.contest_id):
            return False
        contest = await self._database.read(lambda db: existing(db, contest_id))
        return stage_of(contest, self._clock.now()) is not ContestStage.CLOSED

    def note_end(self, match: Match) -> None:
        if match.mode is Mode.HUNT and match.ending:
            (person_id,) = match.people
            self._bus.publish(topics.hunt(match.id), topics.own_contests(person_id))
            if match.ending.winner:
                self._grading.grade_now(match.id, Seat.ONE)

    async def grade_missed(self) -> None:
        """Starts on the hunts that are still ungraded, as after a worker has stopped."""
        since = self._clock.now() - GRADED_WITHIN
        due = await self._database.read(
            lambda db: hunt_queries.ungraded(db, since, MOST_EXTRA_JOBS)
        )
        for hunt in due:
            self._grading.grade_now(hunt.match_id, Seat.ONE)

    def save_grade(
        self, connection: Connection, match_id: str, assessment: Assessment | None
    ) -> AfterCommit | None:
        """A step of `Grading`. It does nothing for other games, or for a hunt that has a grade."""
        hunt = hunt_queries.find(connection, match_id)
        if hunt is None or not hunt.finished or hunt.skill is not None:
            return None
        contest = existing(connection, hunt.contest_id)
        if assessment:
            in_spread = contest.is_daily and assessment.believable
            if in_spread:
                contest_queries.count_in_spread(connection, hunt)
            skill, luck = assessment.skill or 0, assessment.luck
            hunt_queries.change(connection, match_id, skill=skill, luck=luck, in_spread=in_spread)
        else:
            hunt_queries.change(connection, match_id, grading_failed=True)

        def announce() -> None:
            # After a failure, waking the end screen would start the same grading again.
            if assessment:
                self._bus.publish(topics.hunt(match_id))
            if not contest.is_daily:
                self._tables.announce(contest.id, is_news=False)

        return announce
