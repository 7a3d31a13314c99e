"""What a contest's menu opens: its flags for everyone, and its tools for its maker."""

from typing import Any

import reflex as rx

from battleship_app.contests.contest_state import CONTEST, ContestState
from battleship_app.contests.table.table_text import MakersLists
from battleship_app.web.components.controls import (
    Disclosure,
    actions,
    button,
    cancel_button,
    dialog,
    link_button,
    question,
)
from battleship_app.web.components.fields import list_field, text_field
from battleship_app.web.components.text import text, verbatim

_LISTS: Any = ContestState.makers_lists.to(MakersLists)


def menu_button() -> rx.Component:
    """The tools are in a menu even in a wide window, since the page may be on a projector."""
    return rx.fragment(
        rx.cond(_LISTS.awaiting, text("Someone asks to join", class_name="asking", role="status")),
        Disclosure.create(
            aria_label="Menu",
            aria_controls="contest-tools",
            closes_after=ContestState.tools_used,
            class_name="button button-icon menu-button contest-menu",
        ),
    )


def tools() -> rx.Component:
    return rx.el.div(
        rx.cond(CONTEST.is_maker, _makers_part(), rx.el.p("Press a flag to report a name.")),
        class_name="card contest-tools",
        custom_attrs={"id": "contest-tools"},
    )


def _makers_part() -> rx.Component:
    about_players = rx.fragment(
        rx.cond(ContestState.may_type_names, button("Rename a player", data_opens="rename")),
        button("Remove a player", data_opens="remove"),
    )
    download = link_button(
        "Download table",
        ContestState.table_file_url,
        download=True,
        custom_attrs={"reloadDocument": True},
    )
    return rx.fragment(
        rx.cond(CONTEST.has_players, about_players),
        rx.cond(CONTEST.stage != "closed", button("Close contest", data_opens="close")),
        download,
        rx.foreach(_LISTS.sharing, lambda names: rx.el.p("On the same device: ", verbatim(names))),
        rx.foreach(_LISTS.awaiting, _request),
        *_dialogs(),
    )


def _request(entrant: Any) -> rx.Component:
    entrant_id, name = entrant[0], entrant[1]
    refuse = ContestState.remove_entrant({"entrant": entrant_id})
    return rx.el.p(
        rx.el.span(rx.el.b(verbatim(name)), " asks to join, on the device of a removed player."),
        button("Accept", on_click=ContestState.let_in(entrant_id).temporal),
        button("Decline", on_click=refuse.temporal),
        key=entrant_id,
    )


def _dialogs() -> tuple[rx.Component, ...]:
    def about_a_player(
        name: str, confirm: str, kind: str, on_submit: Any, *more: rx.Component
    ) -> rx.Component:
        form = rx.el.form(
            list_field("Player", _LISTS.entrants, "Choose a player", name="entrant"),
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
