"""The daily fleet: which date a player is on, their one try at it, and how it compares."""

import json
from collections.abc import AsyncGenerator, Mapping
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.computer.set_ups import Wanted
from battleship_app.errors import Refusal
from battleship_app.games.hunts import HUNT_KIND
from battleship_app.services.caller import Caller
from battleship_app.services.contests.hunt_grading import HuntGrading
from battleship_app.services.contests.hunts import HuntResult, Hunts
from battleship_app.services.play.set_ups import SetUps
from battleship_app.services.runtime import topics
from battleship_app.services.runtime.runtime import Runtime, Service
from battleship_app.storage import contests, daily, friends, hunts
from battleship_app.storage.hunts import Hunt
from battleship_app.storage.tables.contests import ContestRow

EARLIER_DAYS = 30
GRACE = timedelta(hours=3)
"""For a streak, a hunt that was begun before midnight may end this long after it."""
OPTIONS = {"rules": "tetris"}
WESTMOST, EASTMOST = timedelta(hours=-12), timedelta(hours=14)
"""The time zones of the Earth."""

_DAY = timedelta(days=1)


class LastChance(NamedTuple):
    """Yesterday's unfinished hunt, while it can still count for the streak."""

    day: date
    until: datetime
    """In the player's time zone."""


class Calendar(NamedTuple):
    today: date
    hunts: Mapping[str, Hunt]
    """The player's tries, by date."""
    last_chance: LastChance | None = None

    @property
    def streak(self) -> int:
        """The run of dates, up to today or yesterday, that were played on the day.

        A day that can still be finished in time has not broken it yet.
        """

        def counts(day: date) -> bool:
            hunt = self.hunts.get(day.isoformat())
            return bool(hunt and hunt.counts_for_streak)

        # After a journey west, the latest date played may be tomorrow.
        nearby = [self.today + step * _DAY for step in (1, 0, -1)]
        if self.last_chance:
            nearby.append(self.last_chance.day - _DAY)
        last, days = next(filter(counts, nearby), self.today), 0
        while counts(last - days * _DAY):
            days += 1
        return days


class DailyResult(NamedTuple):
    calendar: Calendar
    par: float | None
    spread: dict[int, int]
    """The number of players, by their shots."""
    friends: list[tuple[str, Hunt]]
    """The usernames and hunts of those who have finished, the best first."""


class Daily(Service):
    """`utc_offset` is the player's. One that no place on Earth has counts as the nearest."""

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._hunts = runtime.service(Hunts)
        self._grading = runtime.service(HuntGrading)
        self._set_ups = runtime.service(SetUps)

    def today(self, utc_offset: timedelta) -> date:
        return (self._clock.now() + _on_earth(utc_offset)).date()

    def calendar(self, connection: Connection, person_id: str, utc_offset: timedelta) -> Calendar:
        today, tried = self.today(utc_offset), daily.of(connection, person_id)
        yesterday = today - _DAY
        hunt = tried.get(yesterday.isoformat())
        until = hunt.streak_until if hunt and not hunt.finished else None
        if until is None or until <= self._clock.now():
            return Calendar(today, tried)
        local = until.astimezone(timezone(_on_earth(utc_offset)))
        return Calendar(today, tried, LastChance(yesterday, local))

    async def play(self, tab: Caller, utc_offset: timedelta, day: date | None = None) -> str:
        """The match of the player's try at that date, or at today's. It is begun if need be."""
        today = self.today(utc_offset)
        day = day or today
        tried = await self._database.read(
            lambda db: hunts.of_contest(db, day.isoformat(), {tab.online_id})
        )
        if tried:
            return tried[0].match_id
        if day > today:
            raise Refusal("That day has not begun yet where you are.")
        if day < today - EARLIER_DAYS * _DAY:
            raise Refusal(f"Only the last {EARLIER_DAYS} days can be played.")
        contest = await self._contest_of(tab, day)
        until = _start_of(day + _DAY, utc_offset) + GRACE if day == today else None
        return await self._hunts.begin(
            tab, tab.online_id, contest, 1, contest.name, streak_until=until
        )

    async def watch(self, tab: Caller, utc_offset: timedelta) -> AsyncGenerator[Calendar, None]:
        """Yields now, when a hunt of the player's ends, at their midnight, and after the grace."""
        with self._bus.subscribe(topics.own_contests(tab.online_id)) as watch:
            while True:
                calendar = await self._database.read(
                    lambda db: self.calendar(db, tab.online_id, utc_offset)
                )
                yield calendar
                due = _start_of(calendar.today + _DAY, utc_offset)
                if calendar.last_chance:
                    due = min(due, calendar.last_chance.until)
                await watch.change_by(due, self._clock)

    async def result(self, tab: Caller, finished: HuntResult, utc_offset: timedelta) -> DailyResult:
        """Par and other people's results are only for someone who has finished."""
        day = finished.contest.id

        def read(connection: Connection) -> DailyResult:
            known = friends.of(connection, tab.account_id) if tab.account_id else []
            names = {each.profile.account_id: each.profile.username for each in known}
            theirs = hunts.of_contest(connection, day, names.keys()) if names else []
            done = sorted((each for each in theirs if each.finished), key=lambda each: each.shots)
            return DailyResult(
                self.calendar(connection, finished.hunt.person_id, utc_offset),
                contests.fleet(connection, day, 1).par,
                daily.spread(connection, day),
                [(names[each.person_id], each) for each in done],
            )

        result = await self._database.read(read)
        if result.par is None:
            self._grading.find_par(finished.contest)
        return result

    async def _contest_of(self, tab: Caller, day: date) -> ContestRow:
        """The first fleet to be saved is the day's, under the write lock that all workers share."""

        def find(connection: Connection) -> ContestRow | None:
            return contests.find(connection, day.isoformat())

        def find_or_add(connection: Connection) -> ContestRow:
            if found := find(connection):
                return found
            added = ContestRow(
                id=day.isoformat(),
                is_daily=True,
                name=f"Daily fleet · {day.day} {day:%B %Y}",
                options=json.dumps(drawn.options),
                fleets=1,
                hours=24,
                waits_for_maker=False,
                created_at=self._clock.now(),
                closes_at=_start_of(day + (EARLIER_DAYS + 1) * _DAY, WESTMOST),
            )
            contests.add(connection, added, drawn.set_ups)
            return added

        if found := await self._database.read(find):
            return found
        drawn = await self._set_ups.draw(tab, HUNT_KIND, OPTIONS, [Wanted()])
        self._grading.find_par(contest := await self._database.write(find_or_add))
        return contest


def _on_earth(utc_offset: timedelta) -> timedelta:
    return max(WESTMOST, min(utc_offset, EASTMOST))


def _start_of(day: date, utc_offset: timedelta) -> datetime:
    return datetime.combine(day, time(), UTC) - _on_earth(utc_offset)
