"""The card on a hunt's end screen."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import timedelta
from functools import partial
from typing import Any

import reflex as rx

from battleship_app.accounts.player_actions import actions_at
from battleship_app.accounts.reports.reports import Place
from battleship_app.coach.record.record_page import milestones
from battleship_app.contests.daily import Daily
from battleship_app.contests.hunt_result_text import (
    Bar,
    ResultCard,
    contest_card,
    daily_card,
)
from battleship_app.contests.hunt_screen import FINAL, nearest_rivals
from battleship_app.contests.hunts import Hunts
from battleship_app.contests.lobby_cards import OwnContestsState
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import service
from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.play.game_state import GameState
from battleship_app.play.match.matches import Stale
from battleship_app.web.components.controls import actions, button, link_button
from battleship_app.web.components.fields import ShareButton
from battleship_app.web.components.text import text, verbatim
from battleship_app.web.components.timers import Until
from battleship_app.web.page_state import PageState, server_only
from battleship_app.web.urls import review_url


class HuntState(PageState):
    hunt_result: rx.Field[ResultCard] = rx.field(default_factory=ResultCard)
    asked_for_fleet: rx.Field[bool] = rx.field(False)

    @rx.event(background=True)
    @server_only
    async def watch(self, match_id: str) -> Any:
        def show(card: ResultCard) -> Any:
            before: ResultCard = self.get_value("hunt_result")
            self._update(hunt_result=card)
            # An open page goes on to the next round, so that a class begins it together.
            if before and not before.get("rerun_url") and (rerun := card.get("rerun_url")):
                return rx.redirect(rerun)
            return None

        cards = partial(_cards, self._tab(), match_id, self._time_zone(), self._site())
        return await self._watch(cards, show)

    @rx.event
    def show_fleet(self) -> None:
        with self._refusing():
            if not self.hunt_result:
                raise Stale
            self.asked_for_fleet = True


async def _cards(
    tab: Caller, match_id: str, utc_offset: timedelta, site: str
) -> AsyncGenerator[ResultCard, None]:
    async with aclosing(service(Hunts).watch(tab, match_id)) as results:
        async for result in results:
            if result.contest.is_daily:
                yield daily_card(result, await service(Daily).result(tab, result, utc_offset), site)
            else:
                yield contest_card(result)


_CARD: Any = HuntState.hunt_result.to(ResultCard)
SHOWS_FLEET = HuntState.asked_for_fleet | (_CARD.bool() & ~_CARD.is_secret)
"""While others may still hunt the fleet, it is drawn only on request: a neighbour may look."""


def start_hunt_result(view: MatchView) -> Any:
    return HuntState.watch(view.match_id) if view.mode is Mode.HUNT else None


def how_near() -> rx.Component:
    return rx.cond(_CARD.how_near, rx.el.p(text(_CARD.how_near), class_name="margin"))


def hunt_result() -> rx.Component:
    card = rx.fragment(
        rx.el.h2(text(GameState.game_name)),
        rx.cond(_CARD.note, rx.el.p(text(_CARD.note))),
        rx.cond(_CARD.share_text, _daily(), _in_contest()),
    )
    return rx.el.section(
        rx.cond(_CARD, card),
        class_name="card result hunt-result",
        aria_label="Result",
        data_asked_for_fleet=HuntState.asked_for_fleet,
    )


def _daily() -> rx.Component:
    def fact(label: str, *value: Any, **props: Any) -> rx.Component:
        return rx.el.div(rx.el.dt(label), rx.el.dd(*value, **props))

    days = text(rx.cond(_CARD.streak == 1, " day", " days"))
    todays = rx.el.a("Play today’s", href="/daily")
    share = ShareButton.create(
        "Share result",
        text=_CARD.share_text,
        label="Your result as text",
        class_name="button button-primary",
    )
    par = rx.el.small(
        text("Admiral usually needs "),
        verbatim(_CARD.par, data_stat="par"),
        text(" shots for this fleet."),
    )
    return rx.fragment(
        rx.el.dl(
            fact("Streak", verbatim(_CARD.streak, data_stat="streak"), days),
            rx.cond(_CARD.place, fact("Place", text(_CARD.place), aria_live="polite")),
            fact(
                "Next fleet",
                rx.cond(_CARD.next_fleet_in, Until.create(seconds=_CARD.next_fleet_in), todays),
            ),
            class_name="facts",
        ),
        actions(share, *_other_buttons()),
        milestones(),
        rx.cond(_CARD.friends, _friends()),
        rx.cond(_CARD.bars, _spread()),
        rx.cond(_CARD.par, par),
    )


def _in_contest() -> rx.Component:
    is_open = ~FINAL.title.bool()
    goes_on = _CARD.has_next_fleet & is_open
    next_fleet = OwnContestsState.play_contest(_CARD.code, _CARD.entrant_id).temporal
    table_kind = rx.cond(goes_on | _CARD.rerun_url, "plain", "primary")
    figures = rx.el.small(
        verbatim(GameState.moves, data_stat="shots", data_of=1),
        text(" shots at this fleet"),
        rx.cond(
            _CARD.skill,
            rx.el.span(
                text(", with "), verbatim(_CARD.skill, data_stat="skill", data_of=1), text(" skill")
            ),
        ),
    )
    return rx.fragment(
        actions(
            rx.cond(goes_on, button("Next fleet", kind="primary", on_click=next_fleet)),
            rx.cond(
                _CARD.rerun_url,
                link_button("Go to the next round", _CARD.rerun_url, kind="primary"),
            ),
            link_button("See the table", _CARD.table_url, kind=table_kind),
            *_other_buttons(),
        ),
        rx.cond(is_open, nearest_rivals()),
        milestones(),
        rx.cond(_CARD.is_finished, figures),
    )


def _other_buttons() -> tuple[rx.Component, ...]:
    return (
        rx.cond(_CARD.is_finished, link_button("Review game", review_url(f"{GameState.match_id}"))),
        rx.cond(~SHOWS_FLEET, button("Show the fleet", on_click=HuntState.show_fleet.temporal)),
        link_button("Return to menu", "/"),
    )


def _spread() -> rx.Component:
    def bar(each: Any) -> rx.Component:
        each = each.to(Bar)
        return rx.el.span(
            verbatim(each.label), style={"--height": each.height}, data_own=each.is_own
        )

    return rx.el.figure(
        rx.el.div(rx.foreach(_CARD.bars, bar), aria_hidden="true"),
        rx.el.figcaption("Everyone’s shots"),
        class_name="spread",
    )


def _friends() -> rx.Component:
    def friend(each: Any) -> rx.Component:
        name, result, account_id = each[0], each[1], each[2]
        beside = actions_at(Place.PLAYER, account_id, name, account_id)
        return rx.el.li(rx.el.span(rx.el.bdi(verbatim(name)), beside), text(result))

    return rx.el.section(
        rx.el.h3("Your friends"),
        rx.el.ul(rx.foreach(_CARD.friends, friend)),
        class_name="friends-results",
        aria_label="Your friends’ results",
        tab_index=0,
    )
