"""The lobby's card for the daily fleet, and its entries for contests."""

from datetime import timedelta
from typing import TypedDict

from battleship_app.presenters.contests.contest_page import play_label, seconds_left
from battleship_app.presenters.urls import contest_url, daily_url
from battleship_app.services.contests.contest_tables import ContestView
from battleship_app.services.contests.daily import EARLIER_DAYS, Calendar
from battleship_app.services.contests.ranking import ContestStage


class Day(TypedDict):
    date: str
    url: str
    result: str


class DailyCard(TypedDict, total=False):
    line: str
    is_done: bool
    earlier: list[Day]
    last_chance: str
    last_chance_url: str


class ContestEntry(TypedDict):
    code: str
    name: str
    url: str
    line: str
    news: str
    names: list[str]
    seconds_left: int
    play: str


def daily_card(calendar: Calendar) -> DailyCard:
    hunt = calendar.hunts.get(calendar.today.isoformat())
    line = "One hidden fleet, the same for everyone."
    if hunt and hunt.shots:
        line = f"You sank it in {hunt.shots} shots." if hunt.finished else "You have begun today’s."
    return DailyCard(
        line=line + f" Your\u00a0streak:\u00a0{calendar.streak}" * bool(calendar.streak),
        is_done=bool(hunt and hunt.finished),
        earlier=[_day(calendar, ago) for ago in range(1, EARLIER_DAYS + 1)],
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
    result = "" if not hunt else f"{hunt.shots} shots" if hunt.finished else "begun"
    return Day(date=day.isoformat(), url=daily_url(day), result=result)


def contest_entry(view: ContestView) -> ContestEntry:
    contest = view.table.contest
    done = (each for each in view.table.standings if len(each.finished) == contest.fleets)
    others = [each for each in done if each is not view.own]
    latest = max(others, key=lambda each: each.finished[-1].played_at, default=None)
    name = latest.entrant.nickname if latest else ""
    news = f"{name} and {len(others) - 1} more have" if len(others) > 1 else f"{name} has"
    return ContestEntry(
        code=contest.id,
        name=contest.name,
        url=contest_url(contest.id),
        line=_own_progress(view),
        news=f"{news} finished" if latest else "",
        names=[name],
        seconds_left=seconds_left(view),
        play=play_label(view).partition(" ")[0],
    )


def _own_progress(view: ContestView) -> str:
    own, fleets = view.own, view.table.contest.fleets
    if view.stage is not ContestStage.OPEN:
        return "Not started yet" if view.stage is ContestStage.WAITING else "Closed"
    if not own:
        return "Your contest"
    if len(own.finished) == fleets:
        return f"You took {own.shots} shots"
    return f"Fleet {len(own.finished) + 1} of {fleets}"
