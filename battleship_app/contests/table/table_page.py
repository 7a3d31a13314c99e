"""A contest's page: how to join it, its live table, and its maker's buttons."""

from typing import Any

import reflex as rx
from reflex.event import no_args_event_spec

from battleship_app.accounts.player_actions import actions_at
from battleship_app.accounts.reports.reports import Place
from battleship_app.contests.contest_state import ContestState
from battleship_app.contests.forms import nickname_field
from battleship_app.contests.lobby_cards import OwnContestsState
from battleship_app.contests.table.table_rows import BEING_SETTLED, NO_PLACE, RowEdits
from battleship_app.contests.table.table_text import About, PodiumStep
from battleship_app.web.components.controls import (
    actions,
    button,
    cancel_button,
    dialog,
    link_button,
    question,
)
from battleship_app.web.components.fields import copyable, how_to_join, list_field, text_field
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.components.scripts import Scripted, from_hook
from battleship_app.web.components.text import text, verbatim
from battleship_app.web.components.timers import Until
from battleship_app.web.missing_page import missing

_SCRIPT = "$/public/scripts/contest_table.js"

_ROWS = from_hook("tableRows", _SCRIPT).to(list[dict[str, Any]])
"""The browser's copy of the table, which edits keep up to date. Each has the fields of a `Row`."""
_PLACES = from_hook("tablePlaces", _SCRIPT).to(list[int])


class TableEditor(Scripted):
    """Renders nothing. Applies `edits`, or calls `on_missed` if it missed the ones before."""

    library = _SCRIPT
    tag = "TableEditor"

    edits: rx.Var[RowEdits]
    on_missed: rx.EventHandler[no_args_event_spec]


_CONTEST: Any = ContestState.contest.to(About)
_CLOSED = _CONTEST.stage == "closed"


def contest_title() -> rx.Var[str]:
    return rx.cond(_CONTEST.name, f"{_CONTEST.name} · Battleship", "A contest · Battleship")


def contest_page() -> rx.Component:
    none = missing("No such contest", ContestState.no_contest, link_button("Enter a code", "/join"))
    page = rx.cond(_CONTEST.code, _contest(), rx.cond(ContestState.no_contest, none))
    return frame(rx.cond(rx.State.is_hydrated, page))


def _contest() -> rx.Component:
    when = rx.match(
        _CONTEST.stage,
        ("open", rx.el.span("Closes ", Until.create(seconds=ContestState.seconds_left))),
        ("not started", rx.el.span("Not started yet")),
        rx.el.span("Closed"),
    )
    return rx.el.div(
        rx.el.header(
            heading(rx.el.bdi(verbatim(_CONTEST.name))),
            rx.el.p(text(_CONTEST.terms)),
            rx.el.p(when, class_name="closes"),
            rx.cond(ContestState.has_unsettled_tie & ~_CLOSED, rx.el.p("Ties are being settled.")),
        ),
        _own_part(),
        rx.el.div(
            TableEditor.create(edits=ContestState.table_edits, on_missed=ContestState.resend_table),
            _table(),
            class_name="contest-table",
        ),
        rx.el.div(
            rx.cond(_CLOSED, _podium(), _how_to_join()),
            rx.cond(_CONTEST.is_maker, _makers_part()),
            class_name="contest-side",
        ),
        class_name="contest",
        data_screen="contest",
        # On a phone, the table otherwise comes first.
        data_side_first=_CLOSED
        | (_CONTEST.is_maker & ((_CONTEST.stage == "not started") | ~_CONTEST.own_id)),
    )


def _own_part() -> rx.Component:
    join = rx.el.form(
        nickname_field(),
        button("Join", kind="primary", type="submit"),
        on_submit=ContestState.join_contest.temporal,
    )
    play = OwnContestsState.play_contest(_CONTEST.code).temporal
    return rx.el.div(
        rx.cond(_CONTEST.can_join, join),
        rx.cond(_CONTEST.play, button(_CONTEST.play, kind="primary", on_click=play)),
        rx.cond(
            _CONTEST.rerun_url,
            link_button("Go to the next round", _CONTEST.rerun_url, kind="primary"),
        ),
        rx.cond(_CONTEST.race_url, link_button("Replay two hunts", _CONTEST.race_url)),
        rx.el.p(text(_CONTEST.note), aria_live="polite"),
        class_name="contest-own",
    )


def _how_to_join() -> rx.Component:
    link = copyable("Contest link", "link", _CONTEST.link)
    return how_to_join(_CONTEST.join_address, _CONTEST.qr_code, _CONTEST.code, link)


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
                rx.cond(each.id != _CONTEST.own_id, actions_at(Place.CONTEST, each.id, each.name)),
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
            data_own=each.id == _CONTEST.own_id,
            key=each.id,
        )

    return rx.cond(
        _CONTEST.has_players,
        rx.el.ol(rx.foreach(_ROWS, row), class_name="standings", aria_label="Table"),
        rx.el.p("Nobody has joined yet.", class_name="lead"),
    )


def _podium() -> rx.Component:
    def step(each: Any) -> rx.Component:
        each = each.to(PodiumStep)
        return rx.el.li(
            rx.el.bdi(verbatim(each.name)),
            verbatim(each.place, class_name="place"),
            data_place=each.place,
        )

    steps = rx.el.ol(rx.foreach(_CONTEST.podium, step), class_name="podium", aria_label="Podium")
    settling = rx.el.p("Ties are being settled. The podium comes next.", class_name="podium-note")
    return rx.el.div(
        rx.cond(ContestState.has_unsettled_tie, settling),
        rx.cond(_CONTEST.podium, steps),
        rx.cond(
            _CONTEST.podium_note, rx.el.p(text(_CONTEST.podium_note), class_name="podium-note")
        ),
        aria_live="polite",
    )


def _makers_part() -> rx.Component:
    start = button("Start contest", kind="primary", on_click=ContestState.start_contest.temporal)
    again = button("Run it again", kind="primary", on_click=ContestState.rerun_contest.temporal)
    return rx.el.div(
        rx.cond(_CONTEST.stage == "not started", start),
        rx.cond(_CLOSED & ~_CONTEST.rerun_url, again),
        rx.cond(
            _CONTEST.has_players,
            rx.fragment(
                rx.cond(
                    ContestState.may_type_names, button("Rename a player", data_opens="rename")
                ),
                button("Remove a player", data_opens="remove"),
            ),
        ),
        rx.cond(~_CLOSED, button("Close contest", data_opens="close")),
        link_button(
            "Download table",
            ContestState.table_file_url,
            download=True,
            custom_attrs={"reloadDocument": True},
        ),
        *_dialogs(),
        class_name="makers-buttons",
    )


def _dialogs() -> tuple[rx.Component, ...]:
    def about_a_player(
        name: str, confirm: str, kind: str, on_submit: Any, *more: rx.Component
    ) -> rx.Component:
        form = rx.el.form(
            list_field("Player", ContestState.entrants, "Choose a player", name="entrant"),
            *more,
            actions(cancel_button(), button(confirm, kind=kind, type="submit", data_closes=True)),
            on_submit=on_submit.temporal,
        )
        return dialog(name, f"{confirm} a player", form)

    warning = rx.el.p("They leave the table, with their results. This cannot be undone.")
    return (
        about_a_player(
            "rename",
            "Rename",
            "primary",
            ContestState.rename_entrant,
            text_field("New name", "nickname", required=True, max_length=200),
        ),
        about_a_player("remove", "Remove", "danger", ContestState.remove_entrant, warning),
        question(
            "close",
            "Close this contest now?",
            "No more shots are taken, and unfinished fleets do not count.",
            confirm="Close contest",
            on_confirm=ContestState.close_contest.temporal,
        ),
    )
