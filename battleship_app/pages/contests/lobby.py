"""The lobby's cards for the daily fleet and for contests."""

from typing import Any

import reflex as rx

from battleship_app.components.controls import button, link_button
from battleship_app.components.text import text, verbatim, with_names
from battleship_app.components.timers import CalendarDay, Until
from battleship_app.presenters.contests.lobby import DailyCard, Day
from battleship_app.presenters.contests.own_contests import ContestEntry
from battleship_app.states.daily import DailyState
from battleship_app.states.own_contests import OwnContestsState

_DAILY: Any = DailyState.daily.to(DailyCard)


def daily_card() -> rx.Component:
    return rx.el.section(
        rx.el.div(rx.el.h2("Daily fleet"), text(_DAILY.line)),
        link_button(rx.cond(_DAILY.is_done, "See result", "Play today’s"), "/daily"),
        rx.cond(
            _DAILY.last_chance,
            rx.el.p(
                text(_DAILY.last_chance),
                link_button("Finish yesterday’s", _DAILY.last_chance_url),
                class_name="last-chance",
            ),
        ),
        rx.el.details(
            rx.el.summary("Earlier days"),
            rx.cond(
                _DAILY.earlier, rx.el.ul(rx.foreach(_DAILY.earlier, day_link), class_name="days")
            ),
            rx.cond(~_DAILY.last_chance.bool(), rx.el.small("They do not mend a streak.")),
        ),
        class_name="card lobby-row daily-card",
    )


def day_link(day: Any) -> rx.Component:
    day = day.to(Day)
    link = rx.el.a(CalendarDay.create(date=day.date), rx.el.small(text(day.result)), href=day.url)
    return rx.el.li(link, data_tried=day.result.bool(), key=day.date)


def contests_card() -> rx.Component:
    return rx.el.section(
        rx.el.div(rx.el.h2("Contests"), rx.el.span("Race friends or a class on the same fleets.")),
        link_button("Enter a code", "/join"),
        link_button("New contest", "/contest/new"),
        class_name="card lobby-row contests-card",
    )


def own_contests() -> rx.Component:
    """Items for the list of what is waiting."""
    return rx.foreach(OwnContestsState.own_contests, _contest)


def _contest(entry: Any) -> rx.Component:
    entry = entry.to(ContestEntry)
    about_id = f"contest-{entry.code}"
    closes = rx.cond(
        entry.seconds_left, rx.el.span(" · closes ", Until.create(seconds=entry.seconds_left))
    )
    play = OwnContestsState.play_contest(entry.code).temporal
    return rx.el.li(
        rx.el.div(
            rx.el.strong(verbatim(entry.name)),
            rx.el.small(text(entry.line), closes),
            rx.el.small(
                with_names(entry.names, text(entry.news)), class_name="news", aria_live="polite"
            ),
            custom_attrs={"id": about_id},
        ),
        rx.cond(entry.play, button(entry.play, on_click=play, aria_describedby=about_id)),
        link_button("Table", entry.url, kind="quiet", aria_describedby=about_id),
        key=entry.code,
    )
