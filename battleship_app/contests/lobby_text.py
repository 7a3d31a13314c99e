"""The lobby's wording for the daily fleet, and for the contests that the viewer made or joined."""

from datetime import timedelta
from typing import TypedDict

from battleship_app.coach.record.calendar_text import result_in_words
from battleship_app.coach.record.record import DayResult
from battleship_app.contests.daily import EARLIER_DAYS, Calendar
from battleship_app.contests.own_contests import OwnContest
from battleship_app.contests.table.ranking import ContestStage
from battleship_app.contests.tables import ContestRow
from battleship_app.games.medals import medal_for
from battleship_app.web.rich_text import counted
from battleship_app.web.urls import contest_url, daily_url


class Day(TypedDict):
    """A link to one day's fleet."""

    date: str
    url: str
    result: str


class DailyCard(TypedDict, total=False):
    line: str
    is_done: bool
    earlier: list[Day]
    last_chance: str
    last_chance_url: str


def daily_text(calendar: Calendar) -> DailyCard:
    hunt = calendar.hunts.get(calendar.today.isoformat())
    line = f"{calendar.streak}-day streak" if calendar.streak else ""
    if hunt and hunt.shots and not hunt.finished:
        line = "Not finished"
    days_ago = range(1, EARLIER_DAYS + 1) if calendar.hunts else ()  # a newcomer gets only today's
    return DailyCard(
        line=line,
        is_done=bool(hunt and hunt.finished),
        earlier=[_day(calendar, ago) for ago in days_ago],
        last_chance=_last_chance(calendar),
        last_chance_url=daily_url(calendar.last_chance.day) if calendar.last_chance else "",
    )


def _last_chance(calendar: Calendar) -> str:
    if not calendar.last_chance:
        return ""
    aim = "keep your streak" if calendar.streak else "start a streak"
    return f"Finish by {calendar.last_chance.until:%H:%M} to {aim}."


def _day(calendar: Calendar, ago: int) -> Day:
    day = calendar.today - timedelta(days=ago)
    hunt = calendar.hunts.get(day.isoformat())
    result = ""
    if hunt:
        finished = DayResult(hunt.shots, medal_for(hunt.misses))
        result = result_in_words(finished) if hunt.finished else "Begun"
    return Day(date=day.isoformat(), url=daily_url(day), result=result)


class ContestEntry(TypedDict):
    code: str
    name: str
    url: str
    line: str
    news: str
    names: list[str]
    seconds_left: int
    play: str


class PastContest(TypedDict):
    name: str
    url: str
    closed_at: float


def past_contest(contest: ContestRow) -> PastContest:
    assert contest.closes_at
    closed_at = contest.closes_at.timestamp()
    return PastContest(name=contest.name, url=contest_url(contest.id), closed_at=closed_at)


def contest_entry(contest: OwnContest) -> ContestEntry:
    closes_at = contest.changes_at if contest.stage is ContestStage.OPEN else None
    return ContestEntry(
        code=contest.code,
        name=contest.name,
        url=contest_url(contest.code),
        line=_own_progress(contest),
        news=_news(contest),
        names=[contest.latest_to_finish],
        seconds_left=round((closes_at - contest.now).total_seconds()) if closes_at else 0,
        play=_play_label(contest),
    )


def _own_progress(contest: OwnContest) -> str:
    entry = contest.entry
    if contest.stage is not ContestStage.OPEN:
        return "Closed" if contest.stage is ContestStage.CLOSED else "Not started yet"
    if not entry:
        return "Your contest"
    if entry.players > 1:
        return f"{entry.players} players on this device"
    if entry.fleets_finished == contest.fleets:
        return f"You took {counted(entry.shots, 'shot')}"
    return f"Fleet {entry.fleets_finished + 1} of {contest.fleets}"


def _news(contest: OwnContest) -> str:
    name, others = contest.latest_to_finish, contest.others_finished
    if others > 1:
        return f"{name} and {others - 1} more have finished"
    return f"{name} has finished" if others else ""


def _play_label(contest: OwnContest) -> str:
    entry = contest.entry
    if contest.stage is not ContestStage.OPEN or not entry or entry.players > 1:
        return ""
    if entry.fleets_begun > entry.fleets_finished:
        return "Resume"
    return "Play" if entry.fleets_finished < contest.fleets else ""
