"""Begins a hunt, closes one that is overdue, and streams its result."""

import json
from collections.abc import AsyncGenerator
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.errors import Refusal
from battleship_app.games.hunts import close_if_overdue, is_overdue, new_hunt
from battleship_app.games.match_view import MatchView
from battleship_app.services.caller import Caller
from battleship_app.services.contests.contest_codes import existing
from battleship_app.services.contests.hunt_grading import HuntGrading
from battleship_app.services.contests.ranking import ContestStage, stage_of
from battleship_app.services.play.match_store import MatchStore, NoSuchGame
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.services.tokens import new_id
from battleship_app.storage import contests, hunts
from battleship_app.storage.database import Work
from battleship_app.storage.hunts import Hunt
from battleship_app.storage.tables.contests import ContestRow, HuntRow


class HuntResult(NamedTuple):
    view: MatchView
    hunt: Hunt
    contest: ContestRow
    has_next_fleet: bool
    was_removed: bool


class _AlreadyBegun(Refusal):
    """Another tab or worker was quicker."""


class Hunts(Service):
    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._match_store = runtime.service(MatchStore)
        self._grading = runtime.service(HuntGrading)

    async def begin(
        self,
        tab: Caller,
        person_id: str,
        contest: ContestRow,
        number: int,
        name: str,
        *,
        streak_until: datetime | None = None,
        check: Work[None] = lambda _: None,
    ) -> str:
        """The match of the person's one try at that fleet. `check` can refuse a new one."""

        def earlier(connection: Connection) -> str | None:
            own = hunts.of_contest(connection, contest.id, {person_id})
            return next((hunt.match_id for hunt in own if hunt.number == number), None)

        def require_first(connection: Connection) -> None:
            check(connection)
            if earlier(connection):
                raise _AlreadyBegun

        # If another tab's try is saved first, the next round finds it.
        while (match_id := await self._database.read(earlier)) is None:
            self._limits.spend_new_game(person_id, tab.address)
            fleet = await self._database.read(lambda db: contests.fleet(db, contest.id, number))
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
            )
            with suppress(_AlreadyBegun):
                await self._match_store.add(
                    match._replace(closes_at=None if contest.is_daily else contest.closes_at),
                    require_first,
                    then=partial(hunts.add, hunt=row),
                )
                return match.id
        return match_id

    async def watch(self, tab: Caller, match_id: str) -> AsyncGenerator[HuntResult, None]:
        """Yields once the hunt is over, and again when what its end screen shows has changed."""
        match = await self._match_store.latest(tab, match_id)

        def read(connection: Connection) -> tuple[Hunt, ContestRow, bool]:
            if (hunt := hunts.find(connection, match_id)) is None:
                raise NoSuchGame
            entrant = contests.entrant(connection, hunt.contest_id, {hunt.person_id})
            return hunt, existing(connection, hunt.contest_id), bool(entrant and entrant.removed)

        with self._bus.subscribe(
            topics.hunt(match_id), topics.end_screens(match.contest_id or "")
        ) as watch:
            while True:
                match = await self._match_store.latest(tab, match_id)
                if is_overdue(match, self._clock.now()):
                    closing = partial(close_if_overdue, now=self._clock.now())
                    match = await self._match_store.change(tab, match_id, closing)
                if match.ending:
                    hunt, contest, removed = await self._database.read(read)
                    self._grading.grade(hunt)
                    is_open = (
                        stage_of(contest, self._clock.now()) is ContestStage.OPEN and not removed
                    )
                    goes_on = is_open and hunt.finished and hunt.number < contest.fleets
                    yield HuntResult(
                        self._match_store.view(match, tab), hunt, contest, goes_on, removed
                    )
                await watch.change_by(None if match.ending else match.closes_at, self._clock)
