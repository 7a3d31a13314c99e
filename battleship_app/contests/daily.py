"""The daily fleet: which date a player is on, their one try at it, and how it compares."""

import json
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta, timezone
from statistics import fmean
from typing import NamedTuple

from sqlalchemy import Connection

from battleship_app.coach.record.grading import Grading
from battleship_app.coach.record.record import DailyRecord, DayResult
from battleship_app.computer.battleship.analyst import BattleshipAnalyst
from battleship_app.computer.set_ups import Wanted
from battleship_app.contests import contest_queries, hunt_queries
from battleship_app.contests.hunt_queries import Hunt
from battleship_app.contests.hunts import HuntResult, Hunts
from battleship_app.contests.tables import ContestRow
from battleship_app.core import topics
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import Runtime, Service
from battleship_app.errors import Refusal
from battleship_app.games.hunts import HUNT_KIND
from battleship_app.games.medals import medal_for
from battleship_app.play.match.new_match import SetUps
from battleship_app.social import friend_queries

EARLIER_DAYS = 30
GRACE = timedelta(hours=3)
"""For a streak, a hunt that was begun before midnight may end this long after it."""
OPTIONS = {"rules": "tetris"}
WESTMOST, EASTMOST = timedelta(hours=-12), timedelta(hours=14)
"""The lowest and the highest UTC offset on Earth."""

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
    last_chance: LastChance | None
    changes_at: datetime
    """The player's midnight, or the end of the last chance if that comes first."""
    next_fleet_at: datetime

    @classmethod
    def of(cls, tried: Mapping[str, Hunt], now: datetime, utc_offset: timedelta) -> "Calendar":
        today = _today(now, utc_offset)
        yesterday, midnight = today - _DAY, _start_of(today + _DAY, utc_offset)
        hunt = tried.get(yesterday.isoformat())
        until = hunt.streak_until if hunt and not hunt.finished else None
        if until is None or until <= now:
            return cls(today, tried, None, midnight, midnight)
        local = until.astimezone(timezone(_on_earth(utc_offset)))
        return cls(today, tried, LastChance(yesterday, local), min(midnight, until), midnight)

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
        last = next(filter(counts, nearby), self.today)
        days = 0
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
    """`utc_offset` is the player's. It is clamped to the offsets that exist on Earth."""

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._hunts = runtime.service(Hunts)
        self._grading = runtime.service(Grading)
        self._set_ups = runtime.service(SetUps)

    async def play(self, tab: Caller, utc_offset: timedelta, day: date | None = None) -> str:
        """The match of the player's try at that date, or at today's. It is begun if need be."""
        today = _today(self._clock.now(), utc_offset)
        day = day or today
        tried = await self._database.read(
            lambda db: hunt_queries.of_contest(db, day.isoformat(), {tab.online_id})
        )
        if tried:
            return tried[0].match_id
        if day > today:
            raise Refusal("That day has not begun yet where you are.")
        if day < today - EARLIER_DAYS * _DAY:
            raise Refusal(f"Only the last {EARLIER_DAYS} days can be played.")
        contest = await self._contest_of(tab, day)
        until = _start_of(day + _DAY, utc_offset) + GRACE if day == today else None
        return await self._hunts.begin(tab, contest, 1, contest.name, streak_until=until)

    def record(self, connection: Connection, person_id: str, utc_offset: timedelta) -> DailyRecord:
        calendar = self._calendar(connection, person_id, utc_offset)
        results = {
            date.fromisoformat(hunt.contest_id): DayResult(hunt.shots, medal_for(hunt.misses))
            for hunt in calendar.hunts.values()
            if hunt.finished
        }
        earliest = calendar.today - EARLIER_DAYS * _DAY
        return DailyRecord(calendar.today, results, calendar.streak, earliest)

    async def result(self, tab: Caller, finished: HuntResult, utc_offset: timedelta) -> DailyResult:
        """Par and other people's results are only for someone who has finished."""
        day = finished.contest.id

        def read(connection: Connection) -> DailyResult:
            known = friend_queries.of(connection, tab.account_id) if tab.account_id else []
            names = {each.profile.account_id: each.profile.username for each in known}
            theirs = hunt_queries.of_contest(connection, day, names.keys()) if names else []
            done = sorted((each for each in theirs if each.finished), key=lambda each: each.shots)
            return DailyResult(
                self._calendar(connection, finished.hunt.person_id, utc_offset),
                contest_queries.fleet(connection, day, 1).par,
                contest_queries.spread(connection, day),
                [(names[each.person_id], each) for each in done],
            )

        result = await self._database.read(read)
        if result.par is None:
            self._find_par(finished.contest)
        return result

    async def _contest_of(self, tab: Caller, day: date) -> ContestRow:
        """The day's contest, made on first use. If two workers make it, the first to save wins."""

        def find(connection: Connection) -> ContestRow | None:
            return contest_queries.find(connection, day.isoformat())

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
            contest_queries.add(connection, added, drawn.set_ups)
            return added

        if found := await self._database.read(find):
            return found
        drawn = await self._set_ups.draw(tab, HUNT_KIND, OPTIONS, [Wanted()])
        contest = await self._database.write(find_or_add)
        self._find_par(contest)
        return contest

    def _find_par(self, contest: ContestRow) -> None:
        """In the background: saves the mean of the shots that Admiral needs for the day's fleet."""

        async def work() -> None:
            fleet = await self._database.read(lambda db: contest_queries.fleet(db, contest.id, 1))
            if fleet.par is None:
                tasks = BattleshipAnalyst().par(
                    json.loads(contest.options), json.loads(fleet.setup)
                )
                shots = [await self._process_pool.run_when_idle(HUNT_KIND, task) for task in tasks]
                par = fmean(shots)
                await self._database.write(
                    lambda db: contest_queries.set_par(db, contest.id, 1, par)
                )
            self._bus.publish(topics.end_screens(contest.id))

        self._grading.start_job(f"par {contest.id}", work)

    def _calendar(self, connection: Connection, person_id: str, utc_offset: timedelta) -> Calendar:
        tried = contest_queries.daily_hunts(connection, {person_id})[person_id]
        return Calendar.of(tried, self._clock.now(), utc_offset)


def _today(now: datetime, utc_offset: timedelta) -> date:
    return (now + _on_earth(utc_offset)).date()


def _on_earth(utc_offset: timedelta) -> timedelta:
    return max(WESTMOST, min(utc_offset, EASTMOST))


def _start_of(day: date, utc_offset: timedelta) -> datetime:
    return datetime.combine(day, time(), UTC) - _on_earth(utc_offset)
