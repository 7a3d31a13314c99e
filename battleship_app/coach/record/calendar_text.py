"""The calendar of a player's medals at the daily fleet."""

from calendar import monthrange
from datetime import date
from typing import TypedDict

from battleship_app.coach.record.record import DailyRecord, DayResult
from battleship_app.games.medals import Medal
from battleship_app.web.rich_text import counted
from battleship_app.web.urls import daily_url

MOST_MONTHS = 24


class CalendarCell(TypedDict):
    url: str
    """Empty for a day that can be neither played nor looked at."""
    medal: str
    """Empty unless the day's fleet was sunk."""
    label: str


class Month(TypedDict):
    title: str
    first_weekday: int
    """1 for Monday."""
    days: list[CalendarCell]


def months(record: DailyRecord) -> list[Month]:
    """This month, and before it those that have a result."""
    if not record.results:
        return []
    firsts = {day.replace(day=1) for day in (record.today, *record.results)}
    return [_month(record, first) for first in sorted(firsts, reverse=True)[:MOST_MONTHS]]


def result_in_words(result: DayResult) -> str:
    medal = "No medal" if result.medal is Medal.NONE else result.medal.capitalize()
    return f"{medal}, {counted(result.shots, 'shot')}"


def _month(record: DailyRecord, first: date) -> Month:
    _, length = monthrange(first.year, first.month)
    days = [_cell(record, first.replace(day=number)) for number in range(1, length + 1)]
    return Month(title=f"{first:%B %Y}", first_weekday=first.isoweekday(), days=days)


def _cell(record: DailyRecord, day: date) -> CalendarCell:
    name = f"{day.day} {day:%B}"
    if result := record.results.get(day):
        label = f"{name}: {result_in_words(result)}"
        return CalendarCell(url=daily_url(day), medal=result.medal.value, label=label)
    if record.earliest_playable <= day <= record.today:
        return CalendarCell(url=daily_url(day), medal="", label=f"{name}: not finished")
    return CalendarCell(url="", medal="", label="")
