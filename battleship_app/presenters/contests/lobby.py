"""The lobby's card for the daily fleet."""

from datetime import timedelta
from typing import TypedDict

from battleship_app.presenters.urls import daily_url
from battleship_app.services.contests.daily import EARLIER_DAYS, Calendar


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
