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
    Figure,
    ResultCard,
    contest_card,
    daily_card,
)
from battleship_app.contests.hunts import Hunts
from battleship_app.contests.lobby_cards import OwnContestsState
from battleship_app.core.caller import Caller
from battleship_app.core.runtime import service
from battleship_app.games.match import Mode
from battleship_app.games.match_view import MatchView
from battleship_app.play.game_state import GameState
from battleship_app.web.components.controls import actions, button, link_button
from battleship_app.web.components.fields import ShareButton
from battleship_app.web.components.text import text, verbatim
from battleship_app.web.page_state import PageState, server_only
from battleship_app.web.urls import review_url


class HuntState(PageState):
    hunt_result: rx.Field[ResultCard] = rx.field(default_factory=ResultCard)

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


def start_hunt_result(view: MatchView) -> Any:
    return HuntState.watch(view.match_id) if view.mode is Mode.HUNT else None


def against_par() -> rx.Component:
    return rx.cond(_CARD.against_par, rx.el.p(text(_CARD.against_par), class_name="margin"))


def hunt_result() -> rx.Component:
    return rx.el.section(
        rx.cond(
            _CARD,
            rx.fragment(
                rx.el.h2(text(GameState.game_name)),
                milestones(),
                rx.cond(_CARD.note, rx.el.p(text(_CARD.note))),
                rx.el.div(
                    rx.foreach(_CARD.results, lambda result: rx.el.i(data_result=result)),
                    class_name="shot-strip",
                    aria_hidden="true",
                ),
                rx.el.dl(rx.foreach(_CARD.figures, _figure), class_name="figures"),
                rx.cond(_CARD.place, _spread()),
                _buttons(),
                rx.cond(_CARD.friends, _friends()),
            ),
        ),
        class_name="card result hunt-result",
        aria_label="Result",
    )


def _figure(figure: Any) -> rx.Component:
    figure = figure.to(Figure)
    seat = rx.cond(figure.is_own, 1, None)
    return rx.el.div(
        rx.el.dt(text(figure.label)),
        rx.el.dd(verbatim(figure.value), data_stat=figure.name, data_of=seat),
    )


def _spread() -> rx.Component:
    def bar(each: Any) -> rx.Component:
        each = each.to(Bar)
        return rx.el.span(
            verbatim(each.label), style={"--height": each.height}, data_own=each.is_own
        )

    return rx.el.figure(
        rx.el.div(rx.foreach(_CARD.bars, bar), aria_hidden="true"),
        rx.el.figcaption(text(_CARD.place), aria_live="polite"),
        class_name="spread",
    )


def _buttons() -> rx.Component:
    next_fleet = OwnContestsState.play_contest(_CARD.code).temporal
    table_kind = rx.cond(_CARD.has_next_fleet | _CARD.rerun_url, "plain", "primary")
    share = ShareButton.create(
        "Share result",
        text=_CARD.share_text,
        label="Your result as text",
        class_name="button button-primary",
    )
    return actions(
        rx.cond(_CARD.share_text, share),
        rx.cond(_CARD.has_next_fleet, button("Next fleet", kind="primary", on_click=next_fleet)),
        rx.cond(
            _CARD.rerun_url, link_button("Go to the next round", _CARD.rerun_url, kind="primary")
        ),
        rx.cond(_CARD.table_url, link_button("See the table", _CARD.table_url, kind=table_kind)),
        rx.cond(_CARD.figures, link_button("Review game", review_url(f"{GameState.match_id}"))),
        link_button("Return to menu", "/"),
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
