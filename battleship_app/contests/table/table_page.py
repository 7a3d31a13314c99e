"""A contest's page, made for a projector: how to join, the countdown, the race, the podium."""

from typing import Any

import reflex as rx
from reflex.event import no_args_event_spec

from battleship_app.accounts.player_actions import actions_at
from battleship_app.accounts.reports.reports import Place
from battleship_app.contests.contest_state import CONTEST, ContestState
from battleship_app.contests.forms import nickname_field
from battleship_app.contests.lobby_cards import OwnContestsState
from battleship_app.contests.table.events import EventLine
from battleship_app.contests.table.makers_tools import menu_button, tools
from battleship_app.contests.table.own_place_text import FinalResult
from battleship_app.contests.table.table_rows import BEING_SETTLED, NO_PLACE, RowEdits
from battleship_app.contests.table.table_text import OwnPlayer, PodiumStep
from battleship_app.web.components.controls import (
    Disclosure,
    actions,
    button,
    disclosure,
    link_button,
)
from battleship_app.web.components.effects import celebration, on_rise, sound
from battleship_app.web.components.fields import copyable, how_to_join
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.components.scripts import Scripted, from_hook
from battleship_app.web.components.text import text, verbatim, with_names
from battleship_app.web.components.timers import Countdown, Timer, Until
from battleship_app.web.missing_page import missing

_SCRIPT = "$/public/scripts/contest_table.js"

_ROWS = from_hook("tableRows", _SCRIPT).to(list[dict[str, Any]])
"""The browser's copy of the table, which edits keep up to date. Each has the fields of a `Row`."""
_PLACES = from_hook("tablePlaces", _SCRIPT).to(list[int])


class _MovingList(Scripted):
    """An `ol` whose rows slide to their new places."""

    library = _SCRIPT
    tag = "MovingList"


class TableEditor(Scripted):
    """Renders nothing. Applies `edits`, or calls `on_missed` if it missed the ones before."""

    library = _SCRIPT
    tag = "TableEditor"

    edits: rx.Var[RowEdits]
    on_missed: rx.EventHandler[no_args_event_spec]


_CLOSED = CONTEST.stage == "closed"
_IS_BIG_SCREEN = CONTEST.is_maker | ~CONTEST.own.bool()
_OWN_IDS = CONTEST.own.to(list[OwnPlayer]).pluck("id")
_HAS_WON = (
    CONTEST.own.to(list[OwnPlayer]).pluck("result").to(list[dict[str, Any]]).contains(1, "place")
)


def contest_title() -> rx.Var[str]:
    return rx.cond(CONTEST.name, f"{CONTEST.name} · Battleship", "A contest · Battleship")


def contest_page() -> rx.Component:
    none = missing("No such contest", ContestState.no_contest, link_button("Enter a code", "/join"))
    page = rx.cond(CONTEST.code, _contest(), rx.cond(ContestState.no_contest, none))
    return frame(rx.cond(rx.State.is_hydrated, page), tools=(rx.cond(CONTEST.code, menu_button()),))


def _contest() -> rx.Component:
    start = button("Start contest", kind="primary", on_click=ContestState.start_contest.temporal)
    return rx.el.div(
        tools(),
        rx.el.header(
            rx.el.div(
                heading(rx.el.bdi(verbatim(CONTEST.name))),
                rx.cond(
                    ~CONTEST.is_maker, actions_at(Place.CONTEST_NAME, CONTEST.code, CONTEST.name)
                ),
                class_name="with-actions",
            ),
            rx.el.p(text(CONTEST.terms)),
            rx.cond(CONTEST.stage == "open", _while_open()),
        ),
        rx.el.div(
            _own_part(),
            rx.cond(CONTEST.is_maker & (CONTEST.stage == "not started"), start),
            class_name="contest-own",
        ),
        rx.cond(CONTEST.stage == "starting", Countdown.create(seconds=ContestState.seconds_left)),
        rx.cond(_CLOSED, _results(), _how_to_join()),
        rx.el.div(
            TableEditor.create(edits=ContestState.table_edits, on_missed=ContestState.resend_table),
            rx.cond(CONTEST.stage == "open", _latest_event()),
            _table(),
            class_name="contest-table",
            custom_attrs={"id": "full-table"},
        ),
        # A player's own phone celebrates only their own win.
        celebration(rx.cond(_IS_BIG_SCREEN, CONTEST.podium.bool(), _HAS_WON)),
        class_name="contest",
        data_screen="contest",
        data_stage=CONTEST.stage,
        data_together=CONTEST.is_together,
        data_maker=CONTEST.is_maker,
        data_big_screen=_IS_BIG_SCREEN,
    )


def _while_open() -> rx.Component:
    seconds = ContestState.seconds_left
    closing = rx.el.p(
        rx.el.span(
            "Everyone has finished! Closing in ", Timer.create(seconds=seconds, pace=-1, reading=0)
        ),
        rx.cond(CONTEST.is_maker, button("Keep it open", on_click=ContestState.keep_open.temporal)),
        class_name="closes is-closing",
    )
    closes = rx.el.p("Closes ", Until.create(seconds=seconds.to(int)), class_name="closes")
    return rx.fragment(
        rx.cond(CONTEST.is_closing, closing, rx.cond(~CONTEST.is_together, closes)),
        rx.cond(ContestState.has_unsettled_tie, rx.el.p("Ties are being settled.")),
    )


def _latest_event() -> rx.Component:
    event: Any = ContestState.latest_event.to(EventLine)
    heard = on_rise(event.number.to(int) | 0, rx.cond(_IS_BIG_SCREEN, sound(event.sound)))
    line = rx.el.span(with_names([event.name], text(event.text)), key=event.number)
    return rx.el.p(rx.cond(event.text, line), heard, class_name="latest-event")


def _own_part() -> rx.Component:
    def join_form(on_submit: Any, at_first: Any, **props: Any) -> rx.Component:
        return rx.el.form(
            nickname_field(at_first),
            button("Join", kind="primary", type="submit"),
            on_submit=on_submit.temporal,
            **props,
        )

    new_player = rx.el.div(
        disclosure("New player", "new-player"),
        join_form(
            ContestState.add_player, ContestState.new_nickname, custom_attrs={"id": "new-player"}
        ),
        class_name="new-player",
        key=CONTEST.own.length(),  # it closes once they have joined
    )
    return rx.fragment(
        rx.el.ul(rx.foreach(CONTEST.own, _own_player), aria_label="On this device"),
        rx.el.p(text(CONTEST.note), aria_live="polite"),
        rx.cond(CONTEST.can_join, join_form(ContestState.join_contest, ContestState.username)),
        rx.cond(CONTEST.can_add_player, new_player),
        rx.cond(CONTEST.race_url.bool() & ~_CLOSED, _replay_link()),
    )


def _own_player(player: Any) -> rx.Component:
    player = player.to(OwnPlayer)
    result = player.result.to(FinalResult)
    play = OwnContestsState.play_contest(CONTEST.code, player.id).temporal
    return rx.el.li(
        rx.el.b(rx.el.bdi(verbatim(player.name))),
        rx.cond(
            result.title, rx.el.strong(text(result.title), data_place=result.place), text(" is in")
        ),
        rx.cond(player.play, button(player.play, kind="primary", on_click=play)),
        key=player.id,
    )


def _replay_link() -> rx.Component:
    return link_button("Replay two hunts", CONTEST.race_url)


def _how_to_join() -> rx.Component:
    link = copyable("Contest link", "link", CONTEST.link)
    return how_to_join(CONTEST.join_address, CONTEST.qr_code, CONTEST.code, link)


def _table() -> rx.Component:
    def row(each: Any, index: Any) -> rx.Component:
        place = _PLACES[index]
        unit = rx.cond(each.total == 1, " shot", " shots")
        shots = rx.el.span(
            verbatim(each.shots), rx.el.small(text(rx.cond(each.progress != 100, " so far", unit)))
        )
        return rx.el.li(
            verbatim(
                rx.match(place, (NO_PLACE, ""), (BEING_SETTLED, "…"), place.to_string()),
                class_name="place",
            ),
            rx.el.div(
                rx.el.bdi(verbatim(each.name)),
                rx.cond(~_OWN_IDS.contains(each.id), actions_at(Place.CONTEST, each.id, each.name)),
            ),
            text(each.fleets, class_name="fleets-done"),
            rx.el.span(
                rx.cond(each.remark, text(each.remark, class_name="remark"), shots),
                class_name="shots",
            ),
            rx.el.span(
                rx.cond(each.skill, rx.el.span(verbatim(each.skill), rx.el.small(" skill"))),
                class_name="skill",
            ),
            style={"--progress": each.progress},
            data_standing=each.name,
            data_shots=each.total,
            data_own=_OWN_IDS.contains(each.id),
            key=each.id,
        )

    return rx.cond(
        CONTEST.has_players,
        _MovingList.create(rx.foreach(_ROWS, row), class_name="standings", aria_label="Table"),
        rx.el.p("Nobody has joined yet.", class_name="lead"),
    )


def _results() -> rx.Component:
    def step(each: Any) -> rx.Component:
        each = each.to(PodiumStep)
        block = rx.el.div(verbatim(each.place, class_name="place"), text(each.shots))
        return rx.el.li(rx.el.bdi(verbatim(each.name)), block, data_rank=each.place)

    podium = rx.fragment(
        rx.el.ol(
            rx.foreach(CONTEST.podium, step),
            class_name="podium",
            aria_label="Podium",
            data_podium=True,
        ),
        rx.cond(CONTEST.podium_note, rx.el.p(text(CONTEST.podium_note))),
        rx.cond(CONTEST.runners_up, rx.el.p(verbatim(CONTEST.runners_up))),
    )
    settling = rx.el.p("Ties are being settled. The podium comes next.")
    again = button("Run it again", kind="primary", on_click=ContestState.rerun_contest.temporal)
    next_round = link_button("Go to the next round", CONTEST.rerun_url, kind="primary")
    return rx.el.div(
        rx.el.div(
            rx.cond(ContestState.has_unsettled_tie, settling),
            rx.cond(CONTEST.podium, podium),
            aria_live="polite",
        ),
        actions(
            rx.cond(CONTEST.rerun_url, next_round, rx.cond(CONTEST.is_maker, again)),
            rx.cond(CONTEST.podium, _full_table_button()),
            rx.cond(CONTEST.race_url, _replay_link()),
        ),
        class_name="contest-results",
    )


def _full_table_button() -> rx.Component:
    return Disclosure.create(
        text("Full table"), aria_controls="full-table", scrolls_to_part=True, class_name="button"
    )
