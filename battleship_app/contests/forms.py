"""The pages that lead into a hunt: the daily fleet, a new contest, and joining by code."""

from typing import Any

import reflex as rx

from battleship_app.contests.choices import CHOICES, RULES
from battleship_app.contests.contest_state import LONGEST_PASTE, ContestState
from battleship_app.contests.contests import LONGEST_CONTEST_NAME
from battleship_app.games.hunts import HUNT_KIND
from battleship_app.play.page_catalogue import PAGE_PARTS
from battleship_app.web.components.choice_fields import (
    rules_fields,
    rules_line,
    rules_terms,
    value_now,
)
from battleship_app.web.components.controls import actions, button
from battleship_app.web.components.fields import choice_field, text_field
from battleship_app.web.components.frame import frame, heading
from battleship_app.web.missing_page import missing
from battleship_app.web.page_state import PageState


def daily_page() -> rx.Component:
    """It shows only if there is no hunt to go to."""
    return frame(rx.cond(ContestState.no_daily, missing("No daily fleet", ContestState.no_daily)))


def new_contest_page() -> rx.Component:
    def chosen(name: str) -> rx.Var[str]:
        return value_now(name, CHOICES[name], ContestState.contest_choices[name])

    rules, parts = {name: CHOICES[name] for name in RULES}, PAGE_PARTS[HUNT_KIND].rules
    name_field = text_field(
        "Contest name", "name", max_length=LONGEST_CONTEST_NAME, placeholder="Optional"
    )
    form = rx.el.form(
        heading("A new contest"),
        rx.el.p("Everyone hunts the same hidden fleets, and the fewest shots win."),
        choice_field("start", CHOICES["start"], chosen("start"), _start_picture),
        choice_field("hours", CHOICES["hours"], chosen("hours"), hidden=chosen("start") != "now"),
        choice_field("fleets", CHOICES["fleets"], chosen("fleets")),
        rx.cond(PageState.may_type_names, name_field),
        rules_line(rules_terms(rules, chosen), is_open=parts.shows_editor(chosen)),
        rules_fields(rules, chosen, parts),
        actions(button("Create contest", kind="primary", type="submit")),
        on_submit=ContestState.create_contest.temporal,
        class_name="card narrow-card new-contest",
        data_screen="new contest",
    )
    return frame(rx.cond(rx.State.is_hydrated & (ContestState.contest_form == "new"), form))


def _start_picture(start: str) -> rx.Component:
    return rx.el.span(class_name="opponent-icon", data_icon="local" if start == "later" else "days")


def join_page() -> rx.Component:
    form = rx.el.form(
        heading("Join with a code"),
        rx.el.p("Type the code of a contest or an invite, or paste its link."),
        text_field(
            "Code",
            "code",
            default_value=ContestState.typed_code,
            required=True,
            max_length=LONGEST_PASTE,
            auto_capitalize="characters",
            spell_check=False,
        ),
        nickname_field(),
        actions(button("Join", kind="primary", type="submit")),
        on_submit=ContestState.join_contest.temporal,
        class_name="card narrow-card join",
        data_screen="join",
    )
    return frame(rx.cond(rx.State.is_hydrated & (ContestState.contest_form == "join"), form))


def nickname_field(at_first: Any = PageState.username) -> rx.Component:
    """The server checks its length, which a browser would count in other units, and cut short."""
    field = text_field("Nickname", "nickname", default_value=at_first, max_length=200)
    drawn = rx.el.p("You will be given a nickname.", class_name="drawn-nickname")
    return rx.cond(PageState.may_type_names, field, rx.cond(~PageState.username.bool(), drawn))
