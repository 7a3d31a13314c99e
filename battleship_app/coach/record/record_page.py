"""A player's own record, and the links to it from the lobby and from an end screen."""

from contextlib import suppress
from functools import partial
from typing import Any

import reflex as rx

from battleship_app.coach.record.calendar_text import CalendarCell, Month
from battleship_app.coach.record.record import Records
from battleship_app.coach.record.record_text import (
    CommonMistake,
    RecordPage,
    ResultsRow,
    ResultsTable,
    Suggestion,
    milestone_lines,
    record_text,
)
from battleship_app.core.runtime import service
from battleship_app.errors import Refusal
from battleship_app.web.components.controls import disclosure, link_button
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.components.plot import plot
from battleship_app.web.components.text import text, verbatim
from battleship_app.web.components.timers import When
from battleship_app.web.page_state import PageState, server_only
from battleship_app.web.plots import Plot

MONTHS_SHOWN = 2
"""record.css hides the others until they are asked for."""


class OwnRecordState(PageState):
    own_record: rx.Field[RecordPage] = rx.field(default_factory=RecordPage)
    milestones: rx.Field[list[str]] = rx.field(default_factory=list)

    @rx.event
    @server_only
    async def load(self) -> Any:
        await self.clear()
        return OwnRecordState.watch

    @rx.event(background=True)
    @server_only
    async def watch(self) -> None:
        await self._watch(
            partial(service(Records).watch, self._tab(), self._time_zone()),
            lambda record: self._update(own_record=record_text(record)),
            self._refuse,
        )

    @rx.event(background=True)
    @server_only
    async def load_milestones(self, match_id: str) -> None:
        with suppress(Refusal):  # the end screen is complete without them
            found = await service(Records).milestones(self._tab(), match_id)
            async with self:
                self._update(milestones=milestone_lines(found))


_RECORD: Any = OwnRecordState.own_record.to(RecordPage)


def record_page() -> rx.Component:
    whose = rx.cond(
        PageState.username,
        rx.el.span("It follows your account to every device, and only you can see it."),
        rx.el.span(
            "It is kept for this browser. ",
            rx.el.a("Log in", href=PageState.login_url),
            " to take it to other devices.",
        ),
    )
    page = rx.el.div(
        rx.el.header(
            heading("Your record"), rx.el.p(whose, rx.el.span(" Games at one screen do not count."))
        ),
        rx.cond(_RECORD.is_empty, _nothing_yet()),
        rx.cond(_RECORD.skill_now.bool() | _RECORD.grading.bool(), _skill()),
        _next(),
        rx.foreach(_RECORD.tables, _results),
        rx.cond(_RECORD.bests, _bests()),
        rx.cond(_RECORD.daily, _daily()),
        class_name="record",
        data_screen="record",
    )
    return frame(rx.cond(rx.State.is_hydrated & _RECORD.tables.bool(), page))


def record_link() -> rx.Component:
    return link_button("Record", "/record", kind="quiet")


def milestones() -> rx.Component:
    lines = rx.foreach(OwnRecordState.milestones, lambda line: rx.el.strong(text(line)))
    return rx.el.div(
        rx.cond(
            OwnRecordState.milestones,
            rx.el.a(lines, href="/record", title="See your record", class_name="milestones"),
        ),
        aria_live="polite",
        class_name="milestones-place",
    )


def _card(title: Any, *content: rx.Component, **props: Any) -> rx.Component:
    return rx.el.section(rx.el.h2(text(title)), *content, class_name="card", **props)


def _empty(words: str) -> rx.Component:
    return rx.el.p(words, class_name="empty")


def _nothing_yet() -> rx.Component:
    return rx.el.section(
        rx.el.span(class_name="podium-icon"),
        rx.el.h2("No games yet"),
        rx.el.p("Finish a game, and your wins and best scores will be here."),
        class_name="card nothing-yet",
    )


def _skill() -> rx.Component:
    chart = plot(
        _RECORD.skill,
        f"Your skill over time, now {_RECORD.skill_now}",
        end=lambda at: When.create(at=at.to(float), date_only=True),
    )
    now = rx.el.p(
        rx.el.strong(verbatim(_RECORD.skill_now), data_stat="skill"), " ", text(_RECORD.trend)
    )
    return _card(
        "Skill over time",
        rx.cond(_RECORD.skill_now, now),
        _empty("At 100%, you pick the best cell every time."),
        rx.cond(
            _RECORD.skill.to(Plot).lines,
            chart,
            _empty("The chart begins after two games of Battleship."),
        ),
        rx.cond(_RECORD.grading, rx.el.p(text(_RECORD.grading), class_name="empty")),
    )


def _next() -> rx.Component:
    def suggestion(each: Any) -> rx.Component:
        each = each.to(Suggestion)
        return rx.el.li(text(each.text), link_button(each.action, each.url))

    def mistake(each: Any) -> rx.Component:
        each = each.to(CommonMistake)
        return _card(
            f"Your most common mistake at {each.game}",
            rx.el.h3(text(each.title)),
            rx.el.p(text(f"{each.how_often} {each.advice}")),
            data_common_mistake=each.game,
        )

    listed = rx.el.ul(rx.foreach(_RECORD.suggestions, suggestion), class_name="suggestions")
    return rx.el.div(rx.foreach(_RECORD.mistakes, mistake), _card("What to try next", listed))


def _results(table: Any) -> rx.Component:
    table = table.to(ResultsTable)

    def row(each: Any) -> rx.Component:
        each = each.to(ResultsRow)
        won, lost, drawn = (
            rx.el.td(verbatim(each.plain[index]), data_total=name)
            for index, name in enumerate(("wins", "losses", "draws"))
        )
        return rx.el.tr(
            rx.el.th(text(each.label), scope="row"),
            won,
            lost,
            rx.cond(table.has_draws, drawn),
            rx.cond(table.has_practice, rx.el.td(text(each.practice), data_total="hinted")),
            data_against=each.opponent,
            hidden=each.is_empty,
        )

    against, won, lost, drawn, practice = (
        rx.el.th(label, scope="col") for label in ("Against", "Won", "Lost", "Drawn", "Practice")
    )
    head = rx.el.tr(
        against, won, lost, rx.cond(table.has_draws, drawn), rx.cond(table.has_practice, practice)
    )
    return _card(
        table.title,
        rx.el.table(
            rx.el.thead(head), rx.el.tbody(rx.foreach(table.rows, row)), class_name="scorecard"
        ),
        rx.cond(
            table.has_practice,
            _empty("A game with hints, a head start or a tiny fleet is practice."),
        ),
        data_game=table.kind,
        hidden=table.is_empty,
    )


def _figure(label: Any, value: Any, **props: Any) -> rx.Component:
    return rx.el.div(rx.el.dt(text(label)), rx.el.dd(verbatim(value), **props))


def _bests() -> rx.Component:
    bests = rx.foreach(_RECORD.bests, lambda best: _figure(best[1], best[2], data_fewest=best[0]))
    return _card("Fewest shots", rx.el.dl(bests, class_name="figures"))


def _daily() -> rx.Component:
    return _card(
        "Daily fleet",
        rx.el.dl(
            rx.foreach(_RECORD.daily, lambda each: _figure(each[0], each[1])), class_name="figures"
        ),
        rx.el.div(
            rx.foreach(_RECORD.months, _month), class_name="months", custom_attrs={"id": "months"}
        ),
        rx.cond(_RECORD.months.length() > MONTHS_SHOWN, disclosure("Earlier months", "months")),
    )


def _month(month: Any) -> rx.Component:
    def day(cell: Any, index: Any) -> rx.Component:
        cell, number = cell.to(CalendarCell), verbatim(index + 1)
        link = rx.el.a(number, href=cell.url, aria_label=cell.label, title=cell.label)
        return rx.el.li(rx.cond(cell.url, link, number), data_won=cell.medal)

    month = month.to(Month)
    return rx.el.section(
        rx.el.h3(text(month.title)),
        rx.el.ol(rx.foreach(month.days, day), style={"--first-weekday": month.first_weekday}),
        class_name="month",
        key=month.title,
    )
