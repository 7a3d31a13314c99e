"""The lobby's cards for the daily fleet and for contests."""

from contextlib import suppress
from functools import partial
from typing import Any

import reflex as rx

from battleship_app.contests.entrants import Entrants
from battleship_app.contests.lobby_text import (
    ContestEntry,
    DailyCard,
    Day,
    PastContest,
    contest_entry,
    daily_text,
    past_contest,
)
from battleship_app.contests.own_contests import LobbyView, OwnContests
from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.web.components.controls import actions, button, dialog, link_button
from battleship_app.web.components.text import text, verbatim, with_names
from battleship_app.web.components.timers import CalendarDay, Until, When
from battleship_app.web.page_state import PageState, server_only
from battleship_app.web.urls import contest_url, game_url


class OwnContestsState(PageState):
    daily: rx.Field[DailyCard] = rx.field(default_factory=DailyCard)
    own_contests: rx.Field[list[ContestEntry]] = rx.field(default_factory=list)
    past_contests: rx.Field[list[PastContest]] = rx.field(default_factory=list)

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        def show(view: LobbyView) -> None:
            entries = [contest_entry(each) for each in view.contests]
            self._update(daily=daily_text(view.calendar), own_contests=entries, past_contests=past)

        past: list[PastContest] = []
        with suppress(Refusal):  # the lobby's own watcher reports an outage
            past = [past_contest(each) for each in await service(OwnContests).past(self._tab())]
        await self._watch(partial(service(OwnContests).watch, self._tab(), self._time_zone()), show)

    @rx.event
    async def play_contest(self, code: str, entrant_id: str) -> Any:
        """From any page: to the player's next fleet, or with none, to the table.

        With an empty `entrant_id`, the player is the device's only one.
        """
        with self._refusing():
            match_id = await service(Entrants).next_hunt(self._tab(), code, entrant_id)
            return rx.redirect(game_url(match_id) if match_id else contest_url(code))


_DAILY: Any = OwnContestsState.daily.to(DailyCard)


def daily_card() -> rx.Component:
    days = dialog(
        "days",
        "Earlier days",
        rx.el.p("You can still play them, but they do not count for your streak."),
        rx.el.ul(rx.foreach(_DAILY.earlier, _day_link), class_name="days"),
        actions(button("Close", data_closes=True)),
    )
    last_chance = rx.fragment(
        rx.el.p(text(_DAILY.last_chance), class_name="last-chance"),
        link_button("Finish yesterday’s", _DAILY.last_chance_url),
    )
    return rx.el.section(
        rx.el.header(rx.el.h2("Daily fleet"), text(_DAILY.line)),
        link_button(rx.cond(_DAILY.is_done, "See result", "Play today’s"), "/daily"),
        rx.cond(_DAILY.last_chance, last_chance),
        rx.cond(
            _DAILY.earlier,
            rx.fragment(button("Earlier days", kind="link", data_opens="days"), days),
        ),
        class_name="card daily-card",
    )


def _day_link(day: Any) -> rx.Component:
    day = day.to(Day)
    link = rx.el.a(CalendarDay.create(date=day.date), rx.el.small(text(day.result)), href=day.url)
    return rx.el.li(link, data_tried=day.result.bool(), key=day.date)


def past_contests() -> rx.Component:
    def item(contest: rx.vars.ObjectVar[PastContest], index: Any) -> rx.Component:
        about_id = f"past-contest-{index}"
        about = rx.el.div(
            rx.el.strong(verbatim(contest.name)),
            rx.el.small(When.create(at=contest.closed_at)),
            custom_attrs={"id": about_id},
        )
        table = link_button("See the table", contest.url, aria_describedby=about_id)
        return rx.el.li(about, table, key=contest.url)

    listed = rx.el.details(
        rx.el.summary("Past contests"),
        rx.el.ul(rx.foreach(OwnContestsState.past_contests, item), class_name="saved-games"),
        class_name="finished",
    )
    return rx.cond(OwnContestsState.past_contests, listed)


def contests_card() -> rx.Component:
    return rx.el.section(
        rx.el.header(rx.el.h2("Contest"), link_button("Enter a code", "/join", kind="link")),
        link_button("New contest", "/contest/new"),
        class_name="card contests-card",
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
    play = OwnContestsState.play_contest(entry.code, "").temporal
    return rx.el.li(
        rx.el.div(
            rx.el.strong(verbatim(entry.name)),
            rx.el.small(text(entry.line), closes),
            rx.el.small(
                with_names(entry.names, text(entry.news)), class_name="news", aria_live="polite"
            ),
            custom_attrs={"id": about_id},
        ),
        link_button("Table", entry.url, kind="quiet", aria_describedby=about_id),
        rx.cond(
            entry.play, button(entry.play, kind="primary", on_click=play, aria_describedby=about_id)
        ),
        key=entry.code,
    )
